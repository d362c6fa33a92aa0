package org.luaj.vm2;

import org.jspecify.annotations.NullMarked;
import org.jspecify.annotations.Nullable;

/** A function written in Lua, with its upvalues. */
@NullMarked
public class LuaClosure extends LuaFunction {
  public final Prototype p;
  public UpValue[] upValues;
  final FunctionCode code;

  Tables.@Nullable Owner owner;

  /** Makes the main function of a chunk, whose globals are {@code env}. */
  public LuaClosure(Prototype p, @Nullable LuaValue env) {
    this(p, env, VmState.behind(env));
  }

  LuaClosure(Prototype p, @Nullable LuaValue env, VmState vm) {
    this(new FunctionCode(p, vm), new UpValue[p.upvalues == null ? 0 : p.upvalues.length]);
    for (int i = 0; i < upValues.length; i++) {
      upValues[i] = UpValue.holding(i == 0 && env != null ? env : NIL);
    }
  }

  LuaClosure(FunctionCode code, UpValue[] upValues) {
    this.p = code.prototype;
    this.code = code;
    this.upValues = upValues;
  }

  @Override
  public boolean isclosure() {
    return true;
  }

  @Override
  public LuaClosure optclosure(LuaClosure otherwise) {
    return this;
  }

  @Override
  public LuaClosure checkclosure() {
    return this;
  }

  @Override
  public String tojstring() {
    return "function: " + Places.address(this);
  }

  @Override
  public String name() {
    return "<" + Places.madeAt(this) + ">";
  }

  @Override
  public final LuaValue call() {
    return invoke(NONE).arg1();
  }

  @Override
  public final LuaValue call(LuaValue a) {
    return code.variadic ? invoke(a).arg1() : callFixed(a, NIL, NIL);
  }

  @Override
  public final LuaValue call(LuaValue a, LuaValue b) {
    return code.variadic ? invoke(Frame.pair(a, b)).arg1() : callFixed(a, b, NIL);
  }

  @Override
  public final LuaValue call(LuaValue a, LuaValue b, LuaValue c) {
    return code.variadic ? invoke(varargsOf(new LuaValue[] {a, b, c})).arg1() : callFixed(a, b, c);
  }

  private LuaValue callFixed(LuaValue a, LuaValue b, LuaValue c) {
    Frame frame = new Frame(this, code.vm.top());
    frame.takeArguments(a, b, c);
    return code.vm.run(frame).arg1();
  }

  @Override
  public final Varargs invoke(Varargs arguments) {
    Frame frame = new Frame(this, code.vm.top());
    frame.takeArguments(arguments);
    return code.vm.run(frame);
  }

  @Override
  public final Varargs onInvoke(Varargs arguments) {
    return invoke(arguments);
  }
}
