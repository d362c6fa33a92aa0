package dev.keepsake;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Scripts that a test can edit between reloads. */
final class MemoryScripts implements ScriptSource {
  final Map<String, String> files = new HashMap<>();

  MemoryScripts(String main) {
    files.put("main.lua", main);
  }

  /** A builder for a game of one script, in which any notice fails the test. */
  static KeepsakeBuilder game(String main) {
    return Keepsake.builder()
        .scripts(new MemoryScripts(main))
        .notices(
            notice -> {
              throw new AssertionError(notice);
            });
  }

  @Override
  public List<String> entryPoints() {
    return List.of("main.lua");
  }

  @Override
  public Optional<byte[]> read(String name) {
    return Optional.ofNullable(files.get(name)).map(text -> text.getBytes(UTF_8));
  }

  @Override
  public List<String> retired() {
    return files.keySet().stream()
        .filter(name -> name.contains(".retired/"))
        .map(name -> name.substring(0, name.indexOf('/')))
        .distinct()
        .toList();
  }
}
