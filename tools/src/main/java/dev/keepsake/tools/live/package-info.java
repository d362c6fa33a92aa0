/**
 * The tools endpoint, which a game opens with {@link dev.keepsake.tools.live.ToolsEndpoint#open},
 * and the subcommands that look at a game through it or in a browser.
 */
@NullMarked
package dev.keepsake.tools.live;

import org.jspecify.annotations.NullMarked;
