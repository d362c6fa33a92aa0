/**
 * What all stores share: the rules for names, the checking of stored bytes, and the wording of
 * errors. These types may change in any release.
 */
@NullMarked
package dev.keepsake.persistence.internal;

import org.jspecify.annotations.NullMarked;
