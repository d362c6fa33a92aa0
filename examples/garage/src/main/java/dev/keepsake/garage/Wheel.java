package dev.keepsake.garage;

import dev.keepsake.values.Entity;
import dev.keepsake.values.Handle;
import java.util.List;
import java.util.function.DoubleSupplier;

/**
 * A wheel on a spring, with a tyre that grips up to a limit. Units are SI; x is forward, y left.
 */
final class Wheel {
  static final double RADIUS = 0.31;

  private static final double INERTIA = 1.2;
  private static final double SPRING = 35_000;
  private static final double DAMPER = 3_000;
  private static final double GRIP = 1.0;

  /** The slip at which the tyre gives three quarters of its grip. */
  private static final double SLIP_SCALE = 0.1;

  /** Slip is a share of the speed, which must not reach zero. */
  private static final double CRAWL = 3;

  final double x;
  final double y;

  /** The tyre's force along and across the car. */
  double forceX;

  double forceY;
  double load;
  double angularVelocity;

  private double compression;
  private double slipRatio;
  private double slipAngle;
  private double roadSpeed;
  private double forwardForce;
  private double sideForce;

  private final List<Reading> readings;
  private final Handle.OfBoolean grounded;

  private record Reading(Handle.OfNumber handle, DoubleSupplier source) {
    Reading(Entity entity, String name, DoubleSupplier source) {
      this(entity.numberHandle(name), source);
    }
  }

  /** Each name is looked up once, here. Publishing then allocates nothing. */
  Wheel(Entity entity, double x, double y) {
    this.x = x;
    this.y = y;
    grounded = entity.booleanHandle("wheel.grounded");
    readings =
        List.of(
            new Reading(entity, "wheel.compression", () -> compression),
            new Reading(entity, "wheel.angularVelocity", () -> angularVelocity),
            new Reading(entity, "wheel.skid", this::skid),
            new Reading(entity, "wheel.slipRatio", () -> slipRatio),
            new Reading(entity, "wheel.slipAngle", () -> slipAngle),
            new Reading(entity, "wheel.roadSpeed", () -> roadSpeed),
            new Reading(entity, "wheel.load", () -> load),
            new Reading(entity, "wheel.forwardForce", () -> forwardForce),
            new Reading(entity, "wheel.sideForce", () -> sideForce));
  }

  /** Moves the spring towards carrying this weight. */
  void carry(double weight, double seconds) {
    compression += (Math.max(0, weight) - SPRING * compression) / DAMPER * seconds;
    load = weight > 0 ? SPRING * compression : 0;
  }

  /** Works out the tyre's force from the speed of the hub, along and across the car. */
  void roll(double speedX, double speedY, double steer) {
    double cos = Math.cos(steer);
    double sin = Math.sin(steer);
    roadSpeed = speedX * cos + speedY * sin;
    double reference = Math.max(Math.abs(roadSpeed), CRAWL);
    slipRatio = (angularVelocity * RADIUS - roadSpeed) / reference;
    slipAngle = Math.atan2(speedX * sin - speedY * cos, reference);
    double slip = Math.hypot(slipRatio, slipAngle);
    double forcePerSlip = slip == 0 ? 0 : GRIP * load * Math.tanh(slip / SLIP_SCALE) / slip;
    forwardForce = forcePerSlip * slipRatio;
    sideForce = forcePerSlip * slipAngle;
    forceX = forwardForce * cos - sideForce * sin;
    forceY = forwardForce * sin + sideForce * cos;
  }

  void spin(double driveTorque, double brakeTorque, double seconds) {
    double free = angularVelocity + (driveTorque - forwardForce * RADIUS) / INERTIA * seconds;
    double braked = Math.max(0, Math.abs(free) - brakeTorque / INERTIA * seconds);
    angularVelocity = Math.copySign(braked, free);
  }

  /** From 0 while the tyre grips to 1 when it slides. */
  private double skid() {
    return Math.max(0, Math.min(1, Math.hypot(slipRatio, slipAngle) / SLIP_SCALE - 1));
  }

  void publish() {
    readings.forEach(reading -> reading.handle.set(reading.source.getAsDouble()));
    grounded.set(load > 0);
  }
}
