/**
 * What scripts see of named values: entities, vectors, subscriptions, bindings and frames. The
 * store itself knows no Lua, and several instances may share one.
 */
@NullMarked
package dev.keepsake.internal.values;

import org.jspecify.annotations.NullMarked;
