package dev.keepsake.persistence.internal;

import java.util.Map;

/** A store that can tell, without reading them, that saves have not been written to. */
public interface Stamped {
  /** Returns, for the slots that have one, a line of text that any write to the slot changes. */
  Map<String, String> stamps();
}
