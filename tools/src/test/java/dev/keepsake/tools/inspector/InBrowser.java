package dev.keepsake.tools.inspector;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.microsoft.playwright.Browser;
import com.microsoft.playwright.BrowserType;
import com.microsoft.playwright.Locator;
import com.microsoft.playwright.Page;
import com.microsoft.playwright.Playwright;
import com.microsoft.playwright.assertions.LocatorAssertions;
import com.microsoft.playwright.assertions.PlaywrightAssertions;
import com.microsoft.playwright.options.AriaRole;
import com.microsoft.playwright.options.FilePayload;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;

/** Gives each test the sample game and a page in headless Chromium, which may log no error. */
abstract class InBrowser {
  private static final int PATIENCE_MILLIS = 30_000;

  /** Chromium logs each refusal and each lost server, and the tests ask for some. */
  private static final Pattern EXPECTED =
      Pattern.compile("status of (400|404|409|503)|net::ERR_(CONNECTION_|EMPTY_RESPONSE)");

  private static Browser browser;

  @TempDir Path folder;
  Arena arena;
  Page page;

  private final List<String> errors = new ArrayList<>();

  /** One browser serves all the classes, and ends with the JVM. */
  @BeforeAll
  static void launch() {
    Optional<Path> chromium =
        Stream.of(System.getenv("PATH").split(File.pathSeparator, -1))
            .flatMap(bin -> Stream.of(Path.of(bin, "chromium"), Path.of(bin, "chromium-browser")))
            .filter(Files::isExecutable)
            .findFirst();
    assumeTrue(
        chromium.isPresent() || System.getenv("CI") != null, "There is no chromium on PATH.");
    assertThat(chromium).as("chromium on PATH").isPresent();
    if (browser == null) {
      var offline =
          new Playwright.CreateOptions().setEnv(Map.of("PLAYWRIGHT_SKIP_BROWSER_DOWNLOAD", "1"));
      var options =
          new BrowserType.LaunchOptions()
              .setExecutablePath(chromium.get())
              .setArgs(
                  List.of(
                      "--disable-gpu",
                      "--disable-quic",
                      "--disable-background-networking",
                      "--disable-component-update",
                      "--disable-sync"));
      browser = Playwright.create(offline).chromium().launch(options);
      PlaywrightAssertions.setDefaultAssertionTimeout(PATIENCE_MILLIS);
    }
  }

  @BeforeEach
  void open() throws IOException {
    arena = new Arena(folder);
    page = browser.newPage();
    page.setDefaultTimeout(PATIENCE_MILLIS);
    page.onPageError(errors::add);
    page.onConsoleMessage(
        message -> {
          if (message.type().equals("error") && !EXPECTED.matcher(message.text()).find()) {
            errors.add(message.text());
          }
        });
  }

  @AfterEach
  void close() throws Exception {
    page.context().close();
    arena.close();
    assertThat(errors).isEmpty();
  }

  void inspect(String route) {
    page.navigate(arena.inspect().ticket() + "#" + route);
  }

  Locator role(AriaRole role, String name) {
    return page.getByRole(role, new Page.GetByRoleOptions().setName(name).setExact(true));
  }

  void click(String button) {
    role(AriaRole.BUTTON, button).click();
  }

  void tab(String name) {
    role(AriaRole.TAB, name).click();
  }

  /** A line of a tree, without those below it. */
  Locator line(String key) {
    return role(AriaRole.TREEITEM, key).locator(".line").first();
  }

  Locator field(String label) {
    return page.getByLabel(label, new Page.GetByLabelOptions().setExact(true));
  }

  /** Presses keys, such as {@code Control+s}, wherever the focus is. */
  void press(String... keys) {
    for (String key : keys) {
      page.keyboard().press(key);
    }
  }

  /** Clicks a box and types over its text. Playwright's {@code fill} would pass by key handlers. */
  void type(String label, String text) {
    field(label).click();
    press("ControlOrMeta+a");
    if (text.isEmpty()) {
      press("Delete");
    }
    page.keyboard().type(text);
  }

  void enter(String label, String text) {
    type(label, text);
    press("Enter");
  }

  /** Opens a drop-down list, and takes an option by typing its start. */
  void pick(String label, String start) {
    field(label).click();
    page.keyboard().type(start);
    press("Enter");
  }

  void upload(String button, String name, byte[] bytes) {
    page.waitForFileChooser(() -> click(button)).setFiles(new FilePayload(name, "", bytes));
  }

  LocatorAssertions expect(String selector) {
    return expect(page.locator(selector));
  }

  static LocatorAssertions expect(Locator locator) {
    return PlaywrightAssertions.assertThat(locator);
  }

  static String[] texts(String... texts) {
    return texts;
  }
}
