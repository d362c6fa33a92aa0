package dev.keepsake.values;

import java.util.ArrayList;
import java.util.List;
import java.util.logging.Logger;

/** Catches what the store reports. */
final class Logs {
  private Logs() {}

  static List<String> during(Runnable task) {
    Logger logger = Logger.getLogger(NamedValues.class.getName());
    List<String> messages = new ArrayList<>();
    logger.setFilter(record -> !messages.add(record.getMessage()));
    try {
      task.run();
    } finally {
      logger.setFilter(null);
    }
    return messages;
  }
}
