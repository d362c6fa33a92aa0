/** What the game saves and its scripts reach. ProGuard keeps the names here. */
@NullMarked
package example.lantern.world;

import org.jspecify.annotations.NullMarked;
