/** The menus, the picture and the keys. */
@NullMarked
package example.lantern.screens;

import org.jspecify.annotations.NullMarked;
