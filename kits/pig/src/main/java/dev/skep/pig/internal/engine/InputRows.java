package dev.skep.pig.internal.engine;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.skep.pig.internal.script.Replacement;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.regex.Pattern;
import org.apache.hadoop.mapreduce.Job;
import org.apache.pig.NonFSLoadFunc;
import org.apache.pig.ResourceSchema;
import org.apache.pig.builtin.PigStorage;
import org.apache.pig.data.DataType;
import org.apache.pig.impl.logicalLayer.schema.Schema;
import org.apache.pig.impl.util.ObjectSerializer;
import org.apache.pig.newplan.logical.Util;
import org.apache.pig.parser.ParserException;
import org.apache.pig.parser.QueryParserDriver;
import org.jspecify.annotations.Nullable;

/**
 * PigStorage over a test's input rows. The schema comes as an object, because an AS clause cannot
 * state every schema that an alias can have: one with a field named {@code group}, for instance.
 *
 * <p>{@link NonFSLoadFunc} saves Pig a search for other clusters in the path, for which it would
 * parse all of Hadoop's XML.
 */
public final class InputRows extends PigStorage implements NonFSLoadFunc {
  private static final Pattern GROUP = Pattern.compile("(?<=^|[\\s,({])group(?=\\s*(?::|[,)}]|$))");
  private static final String NOT_A_KEYWORD = "skep_group";

  /** Called by Pig, with the arguments that {@link #load} gives. */
  public InputRows(String delimiterCode, String encodedSchema) throws IOException {
    super(Character.toString(Integer.parseInt(delimiterCode)));
    Schema given = (Schema) ObjectSerializer.deserialize(encodedSchema);
    schema = given == null ? null : new ResourceSchema(given);
  }

  @Override
  public @Nullable ResourceSchema getSchema(String location, Job job) {
    return schema;
  }

  /** Writes the rows to a file in the folder, and returns a statement that loads them. */
  static String load(String alias, Replacement.Rows rows, @Nullable Schema schema, Path folder)
      throws IOException {
    Path file = Files.write(Files.createTempFile(folder, "rows", ".txt"), rows.rows(), UTF_8);
    return "%s = LOAD '%s' USING %s('%s', '%s');"
        .formatted(
            alias,
            file.toString().replace('\\', '/').replace("'", "\\'"),
            InputRows.class.getName(),
            (int) rows.delimiter(),
            ObjectSerializer.serialize(schema));
  }

  /** Reads a schema as an AS clause, DESCRIBE or {@code getAliasToSchemaMap} writes it. */
  static Schema parse(String alias, String text, QueryParserDriver parser) throws IOException {
    String fields = GROUP.matcher(text.strip()).replaceAll(NOT_A_KEYWORD);
    if (fields.matches("(?s)\\(.*\\)|\\{.*\\}")) {
      fields = fields.substring(1, fields.length() - 1);
    }
    try {
      return complete(Util.translateSchema(parser.parseSchema(fields)));
    } catch (ParserException e) {
      throw new ScriptServer.MisuseException(
          "The schema for '%s' is not of the form (name: type, ...): %s\n%s"
              .formatted(alias, text, e.getMessage()));
    }
  }

  private static Schema complete(Schema schema) {
    for (Schema.FieldSchema field : schema.getFields()) {
      // A field without a type is a bytearray.
      field.type = field.type == DataType.NULL ? DataType.BYTEARRAY : field.type;
      if (field.alias != null) {
        field.alias = field.alias.replace(NOT_A_KEYWORD, "group");
      }
      if (field.schema != null) {
        field.schema = complete(field.schema);
      }
    }
    return new Schema(schema.getFields());
  }
}
