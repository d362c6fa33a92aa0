/**
 * A web server that only its own user can reach, and the files by which that user's tools find it.
 * Nothing here is for games to call.
 */
@NullMarked
package dev.keepsake.tools.live.http;

import org.jspecify.annotations.NullMarked;
