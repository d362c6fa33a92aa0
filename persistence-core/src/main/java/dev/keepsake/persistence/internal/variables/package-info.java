/**
 * Which variables a game has declared, and for which lifetimes. Values are a type parameter, so
 * nothing here knows Lua.
 */
@NullMarked
package dev.keepsake.persistence.internal.variables;

import org.jspecify.annotations.NullMarked;
