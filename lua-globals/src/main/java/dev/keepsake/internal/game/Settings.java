package dev.keepsake.internal.game;

import dev.keepsake.Notice;
import dev.keepsake.ScriptSource;
import dev.keepsake.format.SaveLimits;
import dev.keepsake.internal.objects.Registry;
import dev.keepsake.persistence.SaveStore;
import dev.keepsake.persistence.spi.ModFolder;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** What a builder has gathered. */
public record Settings(
    ScriptSource scripts,
    @Nullable ModFolder mods,
    SaveStore store,
    SaveLimits limits,
    Registry savable,
    List<Sections.Registered<?>> sections,
    Consumer<Notice> notices,
    long seed) {}
