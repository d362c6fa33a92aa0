/** A game that embeds Keepsake. It keeps variables in Lua, and a ship and the tide in Java. */
@NullMarked
package example;

import org.jspecify.annotations.NullMarked;
