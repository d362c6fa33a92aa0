package dev.keepsake.values;

import java.util.ArrayList;
import java.util.List;

/**
 * Subscriptions that end together, such as those of a component or of one load of the scripts. A
 * subscription may be in several groups, and ends with the first. To reload scripts, collect their
 * subscriptions in a new group, then close the old group on success and the new one on failure.
 */
public final class SubscriptionGroup implements AutoCloseable {
  private final List<Listener.Subscription> members = new ArrayList<>();
  private int pruneAt = 16;
  private boolean closed;

  /** Adds a subscription, which ends at once if the group is closed. */
  public synchronized void add(Listener.Subscription subscription) {
    if (closed) {
      subscription.disconnect();
      return;
    }
    if (members.size() >= pruneAt) {
      members.removeIf(member -> !member.connected());
      pruneAt = 2 * members.size() + 16;
    }
    members.add(subscription);
  }

  /** Ends every subscription in it, and any that is added later. */
  @Override
  public synchronized void close() {
    closed = true;
    members.forEach(Listener.Subscription::disconnect);
    members.clear();
  }
}
