package dev.keepsake.runtime.spi;

import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.luaj.vm2.LocVars;
import org.luaj.vm2.Lua;
import org.luaj.vm2.Prototype;
import org.luaj.vm2.Upvaldesc;

/**
 * What the source says of one function. After a patch, a load uses it to find that function again,
 * and the place where a coroutine was waiting in it.
 */
public final class Outline {
  /** Where an upvalue comes from. */
  public enum Origin {
    ENVIRONMENT,
    /** A top-level local of the file, which alone has its name. */
    FILE,
    OTHER
  }

  /**
   * An assignment or a call.
   *
   * @param exact a hash of all of it
   * @param rough a hash of only its targets or callee and its string literals, so that {@code
   *     Pay("inn", 5)} and {@code Pay("inn", 8)} have the same
   */
  public record Effect(int pc, long exact, long rough) {}

  /**
   * What is needed to resume a call of the function. It is worked out on first use.
   *
   * @param headers the {@link Site.Nest#hash} of each branch and loop
   */
  public record Body(List<Site> sites, List<Effect> effects, List<Long> headers) {}

  public final List<Outline> children = new ArrayList<>();

  /** Hashes of the names, constants and effects in it, and of where it stands. */
  public final Set<Long> marks = new LinkedHashSet<>();

  public Prototype function;
  public @Nullable Outline parent;

  /** What it is assigned or passed to, such as {@code account.pay} or {@code GameThread()}. */
  public String step = "";

  /**
   * Whether it may outlive the call that makes it. One that is only called, or given to {@code
   * pcall}, {@code table.sort} or {@code gsub}, cannot.
   */
  public boolean escapes = true;

  /**
   * A hash of the string literals in the call that it is passed to, and of the {@code id} and
   * {@code name} of the tables around it.
   */
  public long context;

  /**
   * A hash of its own code. Comments, layout, the names of locals and inner functions do not count.
   */
  public long digest;

  /** A hash of its code that counts the names in it, and the functions inside it. */
  public long whole;

  private final Supplier<Body> analysis;
  private @Nullable Body body;

  public Outline(Prototype function, Supplier<Body> analysis) {
    this.function = function;
    this.analysis = analysis;
  }

  /** Makes this describe another compilation of the same text. */
  public void bind(Prototype twin) {
    function = twin;
    for (int i = 0; i < children.size(); i++) {
      children.get(i).bind(twin.p[i]);
    }
  }

  public synchronized Body body() {
    if (body == null) {
      body = analysis.get();
    }
    return body;
  }

  public Optional<Site> siteAt(int pc) {
    return body().sites().stream().filter(site -> site.pc() == pc).findFirst();
  }

  /** The steps from the file to this function. */
  public List<String> steps() {
    List<String> steps = parent == null ? new ArrayList<>() : parent.steps();
    if (parent != null) {
      steps.add(step);
    }
    return steps;
  }

  /** This function and all those inside it. */
  public Stream<Outline> all() {
    return Stream.concat(Stream.of(this), children.stream().flatMap(Outline::all));
  }

  public List<String> upvalues() {
    return Stream.of(function.upvalues).map(each -> each.name.tojstring()).toList();
  }

  public Origin originOf(int upvalue) {
    Upvaldesc wanted = function.upvalues[upvalue];
    if (parent == null) {
      return Origin.ENVIRONMENT;
    } else if (!wanted.instack) {
      return parent.originOf(wanted.idx);
    } else if (parent.parent != null) {
      return Origin.OTHER;
    }
    Prototype file = parent.function;
    List<LocVars> topLevel =
        Stream.of(file.locvars).filter(each -> each.endpc == file.code.length).toList();
    boolean isTopLevel =
        wanted.idx < topLevel.size()
            && topLevel.get(wanted.idx).varname.raweq(wanted.name)
            && topLevel.get(wanted.idx).startpc <= madeAt(file) + 1;
    return isTopLevel
            && topLevel.stream().filter(each -> each.varname.raweq(wanted.name)).count() == 1
        ? Origin.FILE
        : Origin.OTHER;
  }

  private int madeAt(Prototype outer) {
    int pc = 0;
    while (Lua.GET_OPCODE(outer.code[pc]) != Lua.OP_CLOSURE
        || outer.p[Lua.GETARG_Bx(outer.code[pc])] != function) {
      pc++;
    }
    return pc;
  }
}
