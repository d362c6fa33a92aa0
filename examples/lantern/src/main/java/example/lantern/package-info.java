/** A small libGDX game with Java entities and Lua rules. */
@NullMarked
package example.lantern;

import org.jspecify.annotations.NullMarked;
