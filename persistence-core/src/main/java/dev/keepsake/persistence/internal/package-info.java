/**
 * What stands between a game and its store: background saves, rotation, and the rules that all
 * stores share. These types may change in any release.
 */
@NullMarked
package dev.keepsake.persistence.internal;

import org.jspecify.annotations.NullMarked;
