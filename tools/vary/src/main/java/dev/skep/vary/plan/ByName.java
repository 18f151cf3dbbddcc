package dev.skep.vary.plan;

import java.util.List;
import org.apache.commons.lang3.reflect.MethodUtils;

/** Calls those of Hive's methods in which Hive 3 declares an ArrayList and Hive 4 a List. */
final class ByName {
  private ByName() {}

  static <T> T call(Class<T> result, Object target, String method, Object... arguments) {
    try {
      return result.cast(MethodUtils.invokeMethod(target, method, arguments));
    } catch (ReflectiveOperationException e) {
      throw new LinkageError("Cannot call " + method + " on " + target.getClass(), e);
    }
  }

  static <T> List<T> list(Class<T> element, Object target, String getter) {
    List<?> items = call(List.class, target, getter);
    return items.stream().map(element::cast).toList();
  }
}
