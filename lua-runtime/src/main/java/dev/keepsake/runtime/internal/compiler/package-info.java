/**
 * Compiles Lua 5.2 source to bytecode. The parser builds a tree of one function at a time, with its
 * names resolved, and the generators turn that into a prototype.
 */
@NullMarked
package dev.keepsake.runtime.internal.compiler;

import org.jspecify.annotations.NullMarked;
