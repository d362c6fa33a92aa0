package dev.keepsake.tools.inspector;

import com.microsoft.playwright.Page;
import com.microsoft.playwright.Route;
import java.util.ArrayList;
import java.util.List;

/** Holds back the page's next POST, so that a test can act while a save is under way. */
final class HeldRequest {
  private final Page page;
  private final List<Route> held = new ArrayList<>();

  HeldRequest(Page page) {
    this.page = page;
    page.route(
        "**/api/**",
        route -> {
          if (held.isEmpty() && route.request().method().equals("POST")) {
            held.add(route);
          } else {
            route.resume();
          }
        });
  }

  void await() {
    page.waitForCondition(() -> !held.isEmpty());
  }

  void release() {
    held.get(0).resume();
  }
}
