package dev.skep.pig.internal.patch;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.IOException;
import java.io.InputStream;
import java.util.Map;

/**
 * Loads Pig's AvroStorage so that it links with the Avro that Hadoop and Hive need.
 *
 * <p>Pig is compiled against Avro 1.7, whose {@code Schema.Field} takes and gives its default value
 * as a Jackson 1 node. Avro 1.9 changed that to an Object. The methods that call it are final or
 * static, so a subclass cannot step in: their references are renamed as the classes are loaded.
 */
public final class AvroRelinker extends ClassLoader {
  private static final String FIELD_ARGUMENTS =
      "(Ljava/lang/String;Lorg/apache/avro/Schema;Ljava/lang/String;";
  private static final String NODE = "Lorg/codehaus/jackson/JsonNode;";
  private static final String OBJECT = "Ljava/lang/Object;";
  private static final Map<String, String> RENAMED =
      Map.of(
          FIELD_ARGUMENTS + NODE + ")V",
          FIELD_ARGUMENTS + OBJECT + ")V",
          "()" + NODE,
          "()" + OBJECT,
          "defaultValue",
          "defaultVal");

  public AvroRelinker(ClassLoader parent) {
    super(parent);
  }

  @Override
  protected synchronized Class<?> loadClass(String name, boolean resolve)
      throws ClassNotFoundException {
    if (!name.startsWith("org.apache.pig.builtin.AvroStorage")
        && !name.startsWith("org.apache.pig.impl.util.avro.")) {
      return super.loadClass(name, resolve);
    }
    Class<?> loaded = findLoadedClass(name);
    return loaded == null ? relink(name) : loaded;
  }

  private Class<?> relink(String name) throws ClassNotFoundException {
    try (InputStream in = getResourceAsStream(name.replace('.', '/') + ".class")) {
      if (in == null) {
        throw new ClassNotFoundException(name);
      }
      String code = new String(in.readAllBytes(), ISO_8859_1);
      for (Map.Entry<String, String> renamed : RENAMED.entrySet()) {
        code = code.replace(constant(renamed.getKey()), constant(renamed.getValue()));
      }
      return defineClass(name, code.getBytes(ISO_8859_1), 0, code.length());
    } catch (IOException e) {
      throw new ClassNotFoundException(name, e);
    }
  }

  /**
   * A short text as a class file's constant pool holds it: a tag, two bytes of length, the text.
   */
  private static String constant(String text) {
    return "\1\0" + (char) text.length() + text;
  }
}
