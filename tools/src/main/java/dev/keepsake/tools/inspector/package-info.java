/**
 * What the inspector's page asks for: saves, a running game's state, data assets and problems. The
 * page itself is among this package's resources. Nothing here is for games to call.
 */
@NullMarked
package dev.keepsake.tools.inspector;

import org.jspecify.annotations.NullMarked;
