/**
 * Small helpers for Lua values: paths as text, walks, and functions written as lambdas. None of
 * them recurses over a game's data.
 */
@NullMarked
package dev.keepsake.internal.lua;

import org.jspecify.annotations.NullMarked;
