package dev.keepsake.internal.data;

import dev.keepsake.internal.values.Scenes;
import java.io.IOException;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;

class DataInLuaTest {
  @TestFactory
  Stream<DynamicTest> assets(@TempDir Path folder) throws IOException {
    return Scenes.in(getClass(), "assets.lua", folder);
  }

  @TestFactory
  Stream<DynamicTest> types(@TempDir Path folder) throws IOException {
    return Scenes.in(getClass(), "types.lua", folder);
  }
}
