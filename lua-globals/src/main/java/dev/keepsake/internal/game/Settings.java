package dev.keepsake.internal.game;

import dev.keepsake.Notice;
import dev.keepsake.ScriptSource;
import dev.keepsake.format.SaveLimits;
import dev.keepsake.internal.codec.ValueCodec;
import dev.keepsake.persistence.SaveStore;
import java.util.List;
import java.util.function.Consumer;

/** What a builder has gathered. */
public record Settings(
    ScriptSource scripts,
    SaveStore store,
    SaveLimits limits,
    List<ValueCodec> codecs,
    List<Sections.Registered<?>> sections,
    Consumer<Notice> notices,
    long seed) {}
