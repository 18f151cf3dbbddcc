package com.klarna.hiverunner.data;

import java.util.List;
import java.util.Locale;
import java.util.Properties;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hive.serde2.AbstractSerDe;
import org.apache.hadoop.hive.serde2.SerDeException;
import org.apache.hadoop.hive.serde2.SerDeStats;
import org.apache.hadoop.hive.serde2.objectinspector.ObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.ObjectInspectorFactory;
import org.apache.hadoop.hive.serde2.objectinspector.StructObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.primitive.PrimitiveObjectInspectorFactory;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.io.Writable;

/** A user's SerDe: it has a column of its own, stores it in capitals, and refuses whispers. */
public final class ShoutingSerDe extends AbstractSerDe {

  @SuppressWarnings({"MissingOverride", "UnusedVariable"}) // Only Hive 3 has this method.
  public void initialize(Configuration conf, Properties table) {}

  @Override
  public SerDeStats getSerDeStats() {
    return null;
  }

  @Override
  public Class<Text> getSerializedClass() {
    return Text.class;
  }

  @Override
  public Writable serialize(Object row, ObjectInspector inspector) throws SerDeException {
    String word = ((StructObjectInspector) inspector).getStructFieldsDataAsList(row).get(0) + "";
    if (word.equals("psst")) {
      throw new SerDeException("too quiet");
    }
    return new Text(word.toUpperCase(Locale.ROOT));
  }

  @Override
  public Object deserialize(Writable line) {
    return List.of(line.toString());
  }

  @Override
  public ObjectInspector getObjectInspector() {
    return ObjectInspectorFactory.getStandardStructObjectInspector(
        List.of("word"), List.of(PrimitiveObjectInspectorFactory.javaStringObjectInspector));
  }
}
