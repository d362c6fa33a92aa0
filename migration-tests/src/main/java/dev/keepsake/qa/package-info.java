/**
 * The QA kit, which finds the saves that a new version of a game would break. Start at {@link
 * dev.keepsake.qa.Compatibility}.
 */
@NullMarked
package dev.keepsake.qa;

import org.jspecify.annotations.NullMarked;
