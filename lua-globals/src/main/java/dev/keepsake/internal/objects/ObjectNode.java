package dev.keepsake.internal.objects;

import com.fasterxml.jackson.databind.JavaType;
import java.util.Objects;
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

  /** If {@link PlainObjects} has begun to fill it, the fields that may be left. */
  int @Nullable [] fieldsLeft;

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

  /** Gives the object, which has been made, its saved contents. */
  void fill(Form.Reader reader) {
    Object object = Objects.requireNonNull(made);
    if (fieldsLeft != null && form instanceof FieldsForm fields) {
      fields.fill(object, saved, fieldsLeft, reader);
    } else {
      form.fill(object, saved, type, reader);
    }
    filled = true;
  }

  /** Notes that the game's code, or a form, threw while the object was being made. */
  void fail(Throwable thrown) {
    misfit = Misfit.of("making a " + JavaMark.on(saved).tojstring(), thrown);
  }
}
