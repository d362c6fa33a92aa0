package dev.keepsake.internal.values;

import java.io.IOException;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;

class ValuesInLuaTest {
  @TestFactory
  Stream<DynamicTest> entities(@TempDir Path folder) throws IOException {
    return Scenes.in(getClass(), "entities.lua", folder);
  }

  @TestFactory
  Stream<DynamicTest> store(@TempDir Path folder) throws IOException {
    return Scenes.in(getClass(), "store.lua", folder);
  }

  @TestFactory
  Stream<DynamicTest> subscriptions(@TempDir Path folder) throws IOException {
    return Scenes.in(getClass(), "subscriptions.lua", folder);
  }

  @TestFactory
  Stream<DynamicTest> bindings(@TempDir Path folder) throws IOException {
    return Scenes.in(getClass(), "bindings.lua", folder);
  }
}
