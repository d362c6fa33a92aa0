package dev.keepsake.qa.internal.play;

import dev.keepsake.format.SaveView;
import dev.keepsake.qa.internal.objects.JavaState;

/** A game at one moment: its save, and its Java objects as they were beside it. */
public record State(SaveView save, JavaState java) {}
