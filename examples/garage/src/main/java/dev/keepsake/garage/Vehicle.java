package dev.keepsake.garage;

import dev.keepsake.values.Entity;
import dev.keepsake.values.Handle;
import dev.keepsake.values.NamedValues;
import java.util.ArrayList;
import java.util.List;

/**
 * A rear-driven car with one gear on a flat road. It reads {@code throttle}, {@code brake} and
 * {@code steer}, and publishes under {@code vehicle.} and {@code wheel.}.
 */
final class Vehicle {
  static final double MASS = 1_200;
  static final double GRAVITY = 9.81;

  private static final double YAW_INERTIA = 1_800;
  private static final double HALF_WHEELBASE = 1.3;
  private static final double HALF_TRACK = 0.8;
  private static final double HEIGHT = 0.5;
  private static final double DRAG = 0.45;
  private static final double ENGINE_TORQUE = 130;
  private static final double GEARING = 7;
  private static final double IDLE_RPM = 800;
  private static final double FRONT_BRAKE = 600;
  private static final double REAR_BRAKE = 200;

  /** Tyres are stiff, so a frame takes many steps. */
  private static final double LONGEST_STEP = 0.0005;

  private final List<Wheel> wheels = new ArrayList<>();
  private final Handle.OfNumber throttle;
  private final Handle.OfBoolean brake;
  private final Handle.OfNumber steer;
  private final Handle.OfNumber speedValue;
  private final Handle.OfNumber rpmValue;
  private final Handle.OfNumber revsValue;
  private final Handle.OfNumber headingValue;

  private double speedX;
  private double speedY;
  private double yawRate;
  private double heading;
  private double forceX;
  private double forceY;

  /** Gives the car its four wheels. */
  Vehicle(NamedValues values, Entity car) {
    for (String name : List.of("front left", "front right", "rear left", "rear right")) {
      double x = name.startsWith("front") ? HALF_WHEELBASE : -HALF_WHEELBASE;
      double y = name.endsWith("left") ? HALF_TRACK : -HALF_TRACK;
      wheels.add(new Wheel(values.builtIn().spawn(name, car), x, y));
    }
    throttle = car.numberHandle("throttle");
    brake = car.booleanHandle("brake");
    steer = car.numberHandle("steer");
    speedValue = car.numberHandle("vehicle.speed");
    rpmValue = car.numberHandle("vehicle.rpm");
    revsValue = car.numberHandle("vehicle.revs");
    headingValue = car.numberHandle("vehicle.heading");
  }

  void tick(double seconds) {
    int steps = (int) Math.ceil(seconds / LONGEST_STEP);
    for (int i = 0; i < steps; i++) {
      step(seconds / steps, throttle.orElse(0), brake.orElse(false), steer.orElse(0));
    }
    wheels.forEach(Wheel::publish);
    double axle = (wheels.get(2).angularVelocity + wheels.get(3).angularVelocity) / 2;
    double rpm = Math.max(IDLE_RPM, axle * GEARING * 60 / (2 * Math.PI));
    speedValue.set(Math.hypot(speedX, speedY));
    rpmValue.set(rpm);
    revsValue.set(rpm / IDLE_RPM);
    headingValue.set(heading);
  }

  private void step(double seconds, double pedal, boolean braking, double angle) {
    double sumX = 0;
    double sumY = 0;
    double turning = 0;
    for (Wheel wheel : wheels) {
      boolean front = wheel.x > 0;
      // The tyres push at road level, which shifts weight away from the way they push.
      double shift = HEIGHT * (forceX / wheel.x + forceY / wheel.y);
      wheel.carry((MASS * GRAVITY - shift) / 4, seconds);
      wheel.roll(speedX - yawRate * wheel.y, speedY + yawRate * wheel.x, front ? angle : 0);
      double brakes = front ? FRONT_BRAKE : REAR_BRAKE;
      wheel.spin(front ? 0 : pedal * ENGINE_TORQUE * GEARING / 2, braking ? brakes : 0, seconds);
      sumX += wheel.forceX;
      sumY += wheel.forceY;
      turning += wheel.x * wheel.forceY - wheel.y * wheel.forceX;
    }
    forceX = sumX;
    forceY = sumY;
    speedX += ((forceX - DRAG * speedX * Math.abs(speedX)) / MASS + yawRate * speedY) * seconds;
    speedY += (forceY / MASS - yawRate * speedX) * seconds;
    yawRate += turning / YAW_INERTIA * seconds;
    heading += yawRate * seconds;
  }
}
