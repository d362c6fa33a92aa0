/** Small helpers for Lua values: finding the path to one, and tables that Java supplies. */
@NullMarked
package dev.keepsake.internal.lua;

import org.jspecify.annotations.NullMarked;
