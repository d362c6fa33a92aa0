package dev.keepsake.qa.internal.play;

import dev.keepsake.format.SaveView;
import dev.keepsake.qa.internal.objects.JavaState;
import org.jspecify.annotations.Nullable;

/**
 * A game at one moment: its save, and its Java objects and its profile, if any, as they were beside
 * it.
 */
public record State(SaveView save, JavaState java, @Nullable SaveView profile) {}
