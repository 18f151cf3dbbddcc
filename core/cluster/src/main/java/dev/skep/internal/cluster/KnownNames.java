package dev.skep.internal.cluster;

import static java.util.stream.Collectors.toUnmodifiableSet;

import java.util.Set;
import java.util.regex.Pattern;
import org.apache.hadoop.hive.ql.exec.FunctionRegistry;

/**
 * The properties, formats, functions and settings that are known to reach nothing beyond a test.
 */
final class KnownNames {

  /** Hive lays a table's properties over what it knows of the table, even its name and location. */
  private static final Pattern PROPERTIES =
      anyOf(
          """
          comment description notes? author creator created[_.](at|by|on|date) date owner team version
          classification compressionType typeOfData has_encrypted_data
          last_modified_(by|time) transient_lastDdlTime COLUMN_STATS_ACCURATE DO_NOT_UPDATE_STATS
          numFiles numFilesErasureCoded numPartitions numRows rawDataSize totalSize
          EXTERNAL TRANSLATED_TO_EXTERNAL external.table.purge auto.purge skip.trash immutable
          transactional transactional_properties bucketing_version no_auto_compaction
          compactorthreshold.* discover.partitions partition.retention.period rewriting.time.window
          skip.(header|footer).line.count textinputformat.record.delimiter timestamp.formats
          (field|line|escape|mapkey|collection|colelction|quote).delim
          serialization.(format|encoding|null.format|escape.crlf|last.column.takes.rest)
          hive.serialization.(extend.nesting.levels|extend.additional.nesting.levels|decode.binary.as.base64)
          separatorChar quoteChar escapeChar input.regex input.regex.case.insensitive output.format.string
          json.binary.format json.null.empty.line ignore.malformed.json case.insensitive mapping.*
          avro.schema.(literal|url) avro.output.codec
          orc.(compress|compress.size|stripe.size|block.size|row.index.stride|create.index)
          orc.(bloom.filter.columns|bloom.filter.fpp|force.positional.evolution)
          parquet.(compress|compression|block.size|page.size|enable.dictionary|column.index.access)
          """);

  /** SerDes and formats that keep a table's rows in the table's own folder. */
  private static final Pattern FORMATS =
      anyOf(
          """
          textfile sequencefile rcfile orc orcfile parquet parquetfile avro avrofile jsonfile
          org.apache.hadoop.hive.(serde2|contrib.serde2|ql.io).* org.apache.hive.hcatalog.data.JsonSerDe
          org.apache.hadoop.mapred.(Text|KeyValueText|SequenceFile)(In|Out)putFormat
          """);

  /** The built-in functions that run a Java method or a statement which they are given. */
  private static final Set<String> FUNCTIONS_THAT_RUN_CODE =
      Set.of(
          "reflect", "reflect2", "java_method", "get_splits", "get_llap_splits", "get_sql_schema");

  /** What Hadoop, Hive and the systems around them read. Any other name is a script's own. */
  private static final Pattern SYSTEM_SETTINGS =
      anyOf(
          """
          (hive|metastore|javax|datanucleus|reexec|llap|tez|spark|mapred|mapreduce|yarn|hadoop).*
          (fs|dfs|io|ipc|net|ha|ssl|file|ftp|s3|distcp|stream|job|jobclient|textinputformat|zookeeper).*
          (orc|parquet|avro|iceberg|hbase|kafka|druid|kudu|accumulo|atlas|ranger|xasecure|credentials).*
          """);

  /** Harmless with a number, true or false. The same families hold paths, hosts and classes too. */
  private static final Pattern TUNING =
      anyOf(
          """
          hive.(acid|analyze|auto|autogen|avro|cache|cbo|cli|compactor|compute|constraint|convert).*
          hive.(create|ctas|default|display|enforce|error|exec|explain|fetch|fileformat|groupby).*
          hive.(hashtable|ignore|input|insert|int|join|lazysimple|limit|llap.io|lock|map|mapjoin).*
          hive.(mapred|materializedview|merge|msck|multi|multigroupby|new|optimize|orc|order|orderby).*
          hive.(parquet|ppd|prewarm|ptf|query|remove|reorder|resultset|script|skewjoin|smbjoin|split).*
          hive.(stats|strict|support|supports|tez|transform|transpose|txn|typecheck|variable|vectorized).*
          hive.metastore.(disallow.incompatible.col.type.changes|client.socket.timeout|try.direct.sql)
          hive.(external.table.purge.default|use.googleregex.engine|warehouse.subdir.inherit.perms)
          (mapred|mapreduce|tez|orc|parquet|avro).* yarn.app.mapreduce.am.resource.(mb|cpu-vcores)
          io.(sort.mb|sort.factor|file.buffer.size) dfs.(replication|blocksize|block.size)
          """);

  /** Within those families, these name a place even with a number for their value. */
  private static final Pattern PLACE =
      Pattern.compile("(?i).*(dirs?|directory|path|location|uris?)");

  private static final Pattern NUMBER_OR_SWITCH =
      Pattern.compile("(?i)true|false|-?\\d+(\\.\\d+)?[a-z]{0,7}");

  /** Harmless with any value: it is a label, or one of a few words that Hive knows. */
  private static final Pattern CHOICES =
      anyOf(
          """
          hive.(execution.engine|execution.mode|llap.execution.mode|mapred.mode|local.time.zone)
          hive.(exec.dynamic.partition.mode|exec.default.partition.name|exec.orc.split.strategy)
          hive.(fetch.task.conversion|support.quoted.identifiers|msck.path.validation|cli.prompt)
          hive.(cbo.fallback.strategy|datetime.formatter|datetime.formatter.resolver.style)
          hive.(query.name|query.tag|autogen.columnalias.prefix.label|tez.log.level)
          hive.(vectorized.adaptor.usage.mode|parquet.timestamp.time.unit|intermediate.compression.type)
          (mapred|mapreduce).job.(name|queue.name|queuename|priority|tags) tez.(queue.name|job.name)
          mapred.output.compression.type mapreduce.output.fileoutputformat.compress.type
          io.seqfile.compression.type orc.compress hive.exec.orc.default.compress parquet.compression
          avro.output.codec textinputformat.record.delimiter
          """);

  private static final Pattern CLASS_SETTINGS =
      anyOf(
          """
          hive.(input.format|tez.input.format|txn.manager|default.serde|default.rcfile.serde)
          hive.(default.fileformat|default.fileformat.managed|query.result.fileformat)
          (hive|mapred|mapreduce|tez).*(compress|compression).codec
          """);

  private static final Pattern CLASS_VALUES =
      anyOf(
          """
          none org.apache.hadoop.io.compress.\\w+Codec org.apache.hadoop.hive.ql.lockmgr.(Db|Dummy)TxnManager
          """);

  private static final Pattern JVM_SETTINGS =
      anyOf("(hive.tez|mapred|mapreduce|tez|yarn.app.mapreduce.am).*[-.]opts");

  private static final Pattern MEMORY_OPTIONS =
      Pattern.compile(
          "(\\s*+(-server|-X(m[nsx]|ss)\\d+\\w?|-XX:[+-]Use\\w+|-XX:\\w+(Size|Ratio|Threads)=\\d+\\w?"
              + "|-Djava\\.net\\.preferIPv4Stack=true))*+");

  private KnownNames() {}

  /** Each word is a regular expression in which a dot is a dot, and ".*" begins further parts. */
  private static Pattern anyOf(String words) {
    String choices = String.join("|", words.strip().split("\\s+", -1));
    return Pattern.compile(
        choices.replace(".", "\\.").replace("\\.*", "\\.[\\w.-]*"), Pattern.CASE_INSENSITIVE);
  }

  static boolean isProperty(String name) {
    return PROPERTIES.matcher(name).matches();
  }

  /** Takes the word after {@code STORED AS}, or the name of a class. */
  static boolean isFormat(String name) {
    return FORMATS.matcher(name).matches();
  }

  static boolean isFunction(String name) {
    final class BuiltIn {
      // The embedded engine keeps its permanent functions in the same registry, with their
      // database.
      static final Set<String> NAMES =
          FunctionRegistry.getFunctionNames().stream()
              .filter(one -> !one.contains(".") && !FUNCTIONS_THAT_RUN_CODE.contains(one))
              .collect(toUnmodifiableSet());
    }
    return BuiltIn.NAMES.contains(name);
  }

  /** Whether the key can be a variable that a script has made up. */
  static boolean mayBeVariable(String key) {
    return key.matches("[\\w.-]+") && !SYSTEM_SETTINGS.matcher(key).matches();
  }

  /** Whether the value that Hive ships with is harmless, as it is where a test may choose one. */
  static boolean isHarmlessByDefault(String key) {
    return isSetting(key, "0") || CLASS_SETTINGS.matcher(key).matches();
  }

  static boolean isSetting(String key, String value) {
    if (CLASS_SETTINGS.matcher(key).matches()) {
      return isFormat(value) || CLASS_VALUES.matcher(value).matches();
    } else if (JVM_SETTINGS.matcher(key).matches()) {
      return MEMORY_OPTIONS.matcher(value).matches();
    }
    return CHOICES.matcher(key).matches()
        || (TUNING.matcher(key).matches()
            && !PLACE.matcher(key).matches()
            && NUMBER_OR_SWITCH.matcher(value).matches());
  }
}
