/** Java objects as tables of their fields, and back. */
@NullMarked
package dev.keepsake.internal.objects;

import org.jspecify.annotations.NullMarked;
