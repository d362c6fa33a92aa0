package dev.keepsake.internal.objects;

import com.fasterxml.jackson.annotation.JsonAutoDetect.Visibility;
import com.fasterxml.jackson.annotation.JsonCreator;
import com.fasterxml.jackson.annotation.JsonTypeName;
import com.fasterxml.jackson.annotation.PropertyAccessor;
import com.fasterxml.jackson.databind.AnnotationIntrospector;
import com.fasterxml.jackson.databind.BeanDescription;
import com.fasterxml.jackson.databind.PropertyName;
import com.fasterxml.jackson.databind.SerializationConfig;
import com.fasterxml.jackson.databind.introspect.AnnotatedField;
import com.fasterxml.jackson.databind.introspect.AnnotatedMember;
import com.fasterxml.jackson.databind.introspect.AnnotatedWithParams;
import com.fasterxml.jackson.databind.introspect.BeanPropertyDefinition;
import com.fasterxml.jackson.databind.json.JsonMapper;
import java.lang.reflect.Executable;
import java.lang.reflect.Field;
import java.lang.reflect.InaccessibleObjectException;
import java.lang.reflect.Modifier;
import java.lang.reflect.RecordComponent;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Asks Jackson for a class's fields, their names and its constructor. */
final class Introspection {
  private static final SerializationConfig JACKSON =
      JsonMapper.builder()
          .visibility(PropertyAccessor.ALL, Visibility.NONE)
          .visibility(PropertyAccessor.FIELD, Visibility.ANY)
          .build()
          .getSerializationConfig();
  private static final AnnotationIntrospector ANNOTATIONS = JACKSON.getAnnotationIntrospector();

  private Introspection() {}

  static String nameOf(Class<?> type) {
    JsonTypeName given = type.getDeclaredAnnotation(JsonTypeName.class);
    return given == null || given.value().isEmpty() ? type.getSimpleName() : given.value();
  }

  private static BeanDescription describe(Class<?> type) {
    return JACKSON.introspect(JACKSON.constructType(type));
  }

  /** The names of each constant, today's first. */
  static Map<Object, List<String>> constantsOf(Class<?> type) {
    Enum<?>[] constants = (Enum<?>[]) type.getEnumConstants();
    var annotated = describe(type).getClassInfo();
    String[] names =
        ANNOTATIONS.findEnumValues(JACKSON, annotated, constants, new String[constants.length]);
    String[][] aliases = new String[constants.length][];
    ANNOTATIONS.findEnumAliases(JACKSON, annotated, constants, aliases);
    Map<Object, List<String>> all = new LinkedHashMap<>();
    for (int i = 0; i < constants.length; i++) {
      Stream<String> former = Stream.ofNullable(aliases[i]).flatMap(Stream::of);
      all.put(
          constants[i],
          Stream.concat(
                  Stream.of(Objects.requireNonNullElse(names[i], constants[i].name())), former)
              .toList());
    }
    return all;
  }

  static FieldsForm formOf(String name, Class<?> type) {
    requireVisibleState(type);
    try {
      BeanDescription description = describe(type);
      List<Property> properties = propertiesOf(description);
      AnnotatedWithParams creator = creatorOf(description);
      Executable executable = (Executable) creator.getMember();
      executable.setAccessible(true);
      int[] arguments =
          IntStream.range(0, creator.getParameterCount())
              .map(i -> propertyFor(type, creator, i, properties))
              .toArray();
      return new FieldsForm(name, properties, executable, arguments);
    } catch (InaccessibleObjectException closed) {
      throw refusal(type, "its module does not open it.\nOpen its package, or " + byHand(type));
    }
  }

  /** The JDK's classes hide their state, or keep it in transient fields. */
  private static void requireVisibleState(Class<?> type) {
    Set<String> names = new HashSet<>();
    for (Class<?> each = type; each != null && each != Object.class; each = each.getSuperclass()) {
      if (isOfJdk(each) && !Modifier.isAbstract(each.getModifiers())) {
        throw refusal(
            type, "the JDK hides the fields of " + each.getName() + ".\nInstead, " + byHand(type));
      }
      for (Field field : each.getDeclaredFields()) {
        if (isState(field) && !names.add(field.getName())) {
          throw refusal(
              type,
              "it and a class that it extends both have a field "
                  + field.getName()
                  + ".\nRename one, or make it transient.");
        }
      }
    }
  }

  private static boolean isOfJdk(Class<?> type) {
    return type.getName().startsWith("java.");
  }

  private static boolean isState(Field field) {
    return (field.getModifiers() & (Modifier.STATIC | Modifier.TRANSIENT)) == 0
        && !field.isSynthetic();
  }

  private static List<Property> propertiesOf(BeanDescription description) {
    Set<String> ignored =
        ANNOTATIONS.findPropertyIgnoralByName(JACKSON, description.getClassInfo()).getIgnored();
    List<Property> properties = new ArrayList<>();
    Set<String> names = new HashSet<>();
    for (BeanPropertyDefinition property : description.findProperties()) {
      AnnotatedField field = property.getField();
      if (field == null || !isState(field.getAnnotated()) || ignored.contains(property.getName())) {
        continue;
      }
      field.getAnnotated().setAccessible(true);
      List<String> former =
          Stream.<AnnotatedMember>of(
                  field,
                  property.getGetter(),
                  property.getSetter(),
                  property.getConstructorParameter())
              .filter(Objects::nonNull)
              .flatMap(member -> Stream.ofNullable(ANNOTATIONS.findPropertyAliases(member)))
              .flatMap(List::stream)
              .map(PropertyName::getSimpleName)
              .filter(alias -> !alias.equals(property.getName()))
              .distinct()
              .toList();
      if (!Stream.concat(Stream.of(property.getName()), former.stream()).allMatch(names::add)) {
        throw refusal(
            description.getBeanClass(),
            "a name of its field "
                + property.getName()
                + " is another field's too.\nNever use a former name again.");
      }
      properties.add(
          new Property(property.getName(), former, field.getAnnotated(), field.getType()));
    }
    return properties;
  }

  private static AnnotatedWithParams creatorOf(BeanDescription description) {
    Class<?> type = description.getBeanClass();
    var annotated = description.getClassInfo();
    List<AnnotatedWithParams> constructors = new ArrayList<>(annotated.getConstructors());
    Stream.ofNullable(annotated.getDefaultConstructor()).forEach(constructors::add);
    Stream<AnnotatedWithParams> chosen =
        type.isRecord()
            ? constructors.stream().filter(Introspection::isCanonical)
            : Stream.of(
                    Stream.concat(constructors.stream(), annotated.getFactoryMethods().stream())
                        .filter(each -> each.hasAnnotation(JsonCreator.class)),
                    constructors.stream().filter(each -> each.getParameterCount() == 0),
                    constructors.stream().filter(each -> constructors.size() == 1))
                .flatMap(each -> each);
    return chosen.findFirst().orElseThrow(() -> noConstructor(type));
  }

  private static boolean isCanonical(AnnotatedWithParams constructor) {
    return List.of(((Executable) constructor.getMember()).getParameterTypes())
        .equals(
            Stream.of(constructor.getDeclaringClass().getRecordComponents())
                .map(RecordComponent::getType)
                .toList());
  }

  /** The position of the property that a parameter takes. It is -1 for a record's ignored one. */
  private static int propertyFor(
      Class<?> type, AnnotatedWithParams creator, int parameter, List<Property> properties) {
    PropertyName given =
        type.isRecord()
            ? null
            : ANNOTATIONS.findNameForDeserialization(creator.getParameter(parameter));
    String own =
        type.isRecord()
            ? type.getRecordComponents()[parameter].getName()
            : ((Executable) creator.getMember()).getParameters()[parameter].getName();
    String wanted = given != null && given.hasSimpleName() ? given.getSimpleName() : null;
    for (int i = 0; i < properties.size(); i++) {
      Property property = properties.get(i);
      if (wanted == null ? property.field.getName().equals(own) : wanted.equals(property.name)) {
        return i;
      }
    }
    if (type.isRecord()) {
      return -1;
    }
    throw noConstructor(type);
  }

  private static IllegalArgumentException noConstructor(Class<?> type) {
    return refusal(
        type,
        type.getEnclosingClass() != null && !Modifier.isStatic(type.getModifiers())
            ? "it is an inner class.\nMake it a static one."
            : "a load could not call any of its constructors.\nAdd one with no parameters, which may be private, or mark one with @JsonCreator and name a field for each parameter with @JsonProperty.");
  }

  static IllegalArgumentException refusal(Class<?> type, String why) {
    return new IllegalArgumentException("Cannot make " + type.getTypeName() + " savable: " + why);
  }

  static String literal(Class<?> type) {
    return Objects.requireNonNullElse(type.getCanonicalName(), type.getSimpleName())
            .replace(type.getPackageName() + ".", "")
        + ".class";
  }

  private static String byHand(Class<?> type) {
    return "write its mapping: savable(Savable.of(" + literal(type) + ").mappedBy(...)).";
  }

  /** Why an object of a class with no form cannot be saved. */
  static Misfit unregistered(Class<?> type) {
    String remedy = "Register it on the builder: savable(" + literal(type) + ").";
    if (type.isHidden() || type.isAnonymousClass()) {
      return new Misfit(
          "it is a lambda or an object of a class with no name, from "
              + type.getNestHost().getName(),
          "Make it an enum or a class and register that, or make the field transient.");
    } else if (isOfJdk(type) && !Modifier.isPublic(type.getModifiers())) {
      remedy =
          "If it is a view, keep a copy such as List.copyOf makes, or make the field transient.";
    } else if (isOfJdk(type)
        && !type.isEnum()
        && !Containers.handles(type)
        && Scalar.find(Scalar.WRITTEN_OUT, type) == null) {
      remedy = "Make the field transient, or " + byHand(type);
    }
    return new Misfit(
        "the class " + type.getTypeName() + " is not savable, and has no codec", remedy);
  }
}
