/**
 * Runs the kit: makes trials, plays them, shrinks those that fail and words the result. Nothing
 * here needs JUnit or jqwik, except the classes that are named after them.
 */
@NullMarked
package dev.keepsake.qa.internal;

import org.jspecify.annotations.NullMarked;
