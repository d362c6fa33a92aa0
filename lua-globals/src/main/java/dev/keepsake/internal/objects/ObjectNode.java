package dev.keepsake.internal.objects;

import com.fasterxml.jackson.databind.JavaType;
import org.jspecify.annotations.Nullable;
import org.luaj.vm2.LuaTable;
import org.luaj.vm2.LuaValue;
import org.luaj.vm2.Moment;
import org.luaj.vm2.TableImage;

/** One saved Java object, and how far an {@link ObjectFolder} has come with making it. */
final class ObjectNode {
  enum State {
    NEW,
    /** The objects that it holds are being made. */
    OPEN,
    /** It is in a cycle, or it or an object that it holds has failed. */
    WAITING,
    /** It is made and filled, and so is all that it holds. */
    WHOLE
  }

  final TableImage saved;
  JavaType type;
  final Form form;
  State state = State.NEW;
  @Nullable Object made;
  boolean filled;
  @Nullable LuaValue wrapper;

  /** How many objects its hash code may have to visit. */
  double weight = 1;

  /** Why it cannot be made. If that is for an object that it holds, the step to that one. */
  @Nullable Misfit misfit;

  @Nullable ObjectNode cause;

  ObjectNode(LuaTable table, Form form, JavaType type) {
    this.form = form;
    this.saved = Moment.NOW.look(table);
    this.type = type;
  }

  /** Notes that the game's code, or a form, threw while the object was being made. */
  void fail(Throwable thrown) {
    misfit = Misfit.of("making a " + JavaMark.on(saved).tojstring(), thrown);
  }
}
