package dev.skep.internal.sql;

import static org.apache.hadoop.hive.serde2.objectinspector.ObjectInspectorUtils.ObjectInspectorCopyOption.WRITABLE;

import dev.skep.table.schema.ColumnType;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import org.apache.hadoop.hive.conf.HiveConf;
import org.apache.hadoop.hive.ql.exec.FunctionInfo;
import org.apache.hadoop.hive.ql.exec.FunctionRegistry;
import org.apache.hadoop.hive.ql.metadata.HiveException;
import org.apache.hadoop.hive.ql.session.SessionState;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDAFEvaluator;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDF;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDTF;
import org.apache.hadoop.hive.serde2.objectinspector.ObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.ObjectInspectorConverters;
import org.apache.hadoop.hive.serde2.objectinspector.ObjectInspectorUtils;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfo;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfoUtils;
import org.apache.hadoop.io.BooleanWritable;
import org.apache.hadoop.io.Text;
import org.jspecify.annotations.Nullable;

/**
 * Calls Hive's built-in functions directly, with no query around them. One thread may use it.
 *
 * <p>A value is one of Hive's writable objects, whose {@code toString} is its text. An array or a
 * struct is a list of values, and a map is a map of them.
 */
public final class BuiltInFunctions {

  /** The type of an argument, and its value if that is a constant. */
  public record Argument(ColumnType type, @Nullable Object constant) {}

  /** A function that is ready for arguments of certain types. */
  public record Prepared(ColumnType type, Body body) {}

  /** Works out a result. It throws {@link IllegalArgumentException} if the function fails. */
  public interface Body {
    @Nullable Object apply(List<? extends @Nullable Object> arguments);
  }

  private interface HiveCall<T extends @Nullable Object> {
    T call() throws HiveException;
  }

  /** These run code, read files, or give another value each time. */
  private static final Set<String> NEVER_CALLED =
      Set.of("reflect", "reflect2", "java_method", "in_file", "rand", "uuid", "get_splits");

  /** Hive would ask its metastore about any other name. */
  private final Set<String> names = FunctionRegistry.getFunctionNames();

  private final Map<List<?>, Optional<Prepared>> prepared = new HashMap<>();
  private final Map<List<ColumnType>, Function<Object, @Nullable Object>> casts = new HashMap<>();
  private final SessionState session;

  /** Takes the settings of Hive that the functions should see. */
  public BuiltInFunctions(Map<String, String> settings) {
    HiveConf conf = new HiveConf();
    settings.forEach(conf::set);
    // A session that has no ID prints the one that it makes up.
    conf.set("hive.session.id", "skep-functions");
    session = new SessionState(conf);
  }

  /**
   * Prepares a function, or returns nothing if Hive has none of that name for these arguments.
   *
   * <p>The body of an aggregate takes one list of arguments for each row. That of a table function
   * such as {@code explode} returns a list of rows, and its type is the struct of one row.
   */
  public Optional<Prepared> prepare(String name, List<Argument> arguments) {
    if (!names.contains(name) || NEVER_CALLED.contains(name)) {
      return Optional.empty();
    }
    return prepared.computeIfAbsent(List.of(name, arguments), any -> inSession(name, arguments));
  }

  /** Functions read their settings from the thread's session while they are initialized. */
  private Optional<Prepared> inSession(String name, List<Argument> arguments) {
    SessionState before = SessionState.get();
    ClassLoader loader = Thread.currentThread().getContextClassLoader();
    SessionState.setCurrentSessionState(session);
    try {
      FunctionInfo info = FunctionRegistry.getFunctionInfo(name);
      ObjectInspector[] inspectors =
          arguments.stream().map(BuiltInFunctions::inspector).toArray(ObjectInspector[]::new);
      if (info.isGenericUDTF()) {
        return Optional.of(tableFunction(info.getGenericUDTF(), inspectors));
      }
      return Optional.of(
          info.isGenericUDAF()
              ? aggregate(name, inspectors)
              : scalar(info.getGenericUDF(), inspectors));
    } catch (HiveException | RuntimeException refused) {
      return Optional.empty();
    } finally {
      SessionState.detachSession();
      Optional.ofNullable(before).ifPresent(SessionState::setCurrentSessionState);
      Thread.currentThread().setContextClassLoader(loader);
    }
  }

  private static Prepared scalar(GenericUDF function, ObjectInspector[] inspectors)
      throws HiveException {
    ObjectInspector result = function.initialize(inspectors);
    return prepared(
        result,
        arguments -> {
          GenericUDF.DeferredObject[] values = new GenericUDF.DeferredObject[arguments.size()];
          for (int i = 0; i < values.length; i++) {
            values[i] = new GenericUDF.DeferredJavaObject(arguments.get(i));
          }
          return () -> copy(function.evaluate(values), result);
        });
  }

  private static Prepared aggregate(String name, ObjectInspector[] inspectors)
      throws HiveException {
    GenericUDAFEvaluator function =
        FunctionRegistry.getGenericUDAFEvaluator(
            name, List.of(inspectors), inspectors.length > 1, inspectors.length == 0);
    ObjectInspector result = function.init(GenericUDAFEvaluator.Mode.COMPLETE, inspectors);
    return prepared(
        result,
        rows ->
            () -> {
              var state = function.getNewAggregationBuffer();
              for (Object row : rows) {
                function.iterate(state, ((List<?>) row).toArray());
              }
              return copy(function.terminate(state), result);
            });
  }

  @SuppressWarnings("deprecation") // The newer method only unpacks a struct and calls this one.
  private static Prepared tableFunction(GenericUDTF function, ObjectInspector[] inspectors)
      throws HiveException {
    ObjectInspector row = function.initialize(inspectors);
    return prepared(
        row,
        arguments ->
            () -> {
              List<@Nullable Object> rows = new ArrayList<>();
              function.setCollector(values -> rows.add(copy(values, row)));
              function.process(arguments.toArray());
              return rows;
            });
  }

  private static Prepared prepared(
      ObjectInspector result,
      Function<List<? extends @Nullable Object>, HiveCall<@Nullable Object>> call) {
    return new Prepared(
        ColumnType.parse(result.getTypeName()),
        arguments -> {
          try {
            return call.apply(arguments).call();
          } catch (HiveException | RuntimeException e) {
            throw new IllegalArgumentException(e.getMessage(), e);
          }
        });
  }

  /** Converts a value as {@code CAST} does. One that cannot be converted becomes null. */
  public @Nullable Object cast(@Nullable Object value, ColumnType from, ColumnType to) {
    if (value == null || from.equals(to)) {
      return value;
    }
    try {
      return casts.computeIfAbsent(List.of(from, to), any -> converter(from, to)).apply(value);
    } catch (RuntimeException e) {
      return null;
    }
  }

  /** The value of a type that is not nested, from its text. */
  public @Nullable Object parse(String text, ColumnType type) {
    // Hive casts any text but the empty one to true.
    return type == ColumnType.Primitive.BOOLEAN
        ? new BooleanWritable(Boolean.parseBoolean(text))
        : cast(new Text(text), ColumnType.Primitive.STRING, type);
  }

  /** The type that Hive gives to a choice between values of two types. */
  public static ColumnType commonType(ColumnType one, ColumnType other) {
    if (one.equals(other) || other == ColumnType.Primitive.VOID) {
      return one;
    }
    TypeInfo common = FunctionRegistry.getCommonClass(info(one), info(other));
    return common == null || one == ColumnType.Primitive.VOID
        ? other
        : ColumnType.parse(common.getTypeName());
  }

  private static Function<Object, @Nullable Object> converter(ColumnType from, ColumnType to) {
    ObjectInspector result = inspector(new Argument(to, null));
    var converter =
        ObjectInspectorConverters.getConverter(inspector(new Argument(from, null)), result);
    return value -> copy(converter.convert(value), result);
  }

  /** Hive's functions reuse the object that they return. */
  private static @Nullable Object copy(@Nullable Object value, ObjectInspector inspector) {
    return ObjectInspectorUtils.copyToStandardObject(value, inspector, WRITABLE);
  }

  private static ObjectInspector inspector(Argument argument) {
    ObjectInspector any =
        TypeInfoUtils.getStandardWritableObjectInspectorFromTypeInfo(info(argument.type));
    return argument.constant == null || any.getCategory() == ObjectInspector.Category.STRUCT
        ? any
        : ObjectInspectorUtils.getConstantObjectInspector(any, argument.constant);
  }

  private static TypeInfo info(ColumnType type) {
    return TypeInfoUtils.getTypeInfoFromTypeString(type.toString());
  }
}
