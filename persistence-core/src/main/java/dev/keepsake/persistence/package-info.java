/**
 * Where saves are kept, and what a load reports. A {@link dev.keepsake.persistence.SaveStore} holds
 * named slots, in a folder or in PostgreSQL. Nothing here knows Lua.
 */
@NullMarked
package dev.keepsake.persistence;

import org.jspecify.annotations.NullMarked;
