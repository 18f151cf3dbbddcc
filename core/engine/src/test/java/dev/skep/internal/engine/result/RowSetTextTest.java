package dev.skep.internal.engine.result;

import static org.apache.hadoop.hive.serde2.objectinspector.primitive.PrimitiveObjectInspectorFactory.javaDateObjectInspector;
import static org.apache.hadoop.hive.serde2.objectinspector.primitive.PrimitiveObjectInspectorFactory.javaTimestampObjectInspector;
import static org.assertj.core.api.Assertions.assertThat;

import dev.skep.table.schema.ColumnType.Primitive;
import java.util.Random;
import org.apache.hadoop.hive.common.type.Date;
import org.apache.hadoop.hive.common.type.Timestamp;
import org.junit.jupiter.api.Test;

class RowSetTextTest {

  @Test
  void printsAnyDateAndTimeAsHiveDoes() {
    Random random = new Random(1);
    for (int round = 0; round < 5_000; round++) {
      int day = random.nextInt(-800_000, 3_000_000);
      int second = random.nextBoolean() ? random.nextInt(86_400) : 60 * random.nextInt(1_440);
      Date date = Date.ofEpochDay(day);
      Timestamp time = Timestamp.ofEpochSecond(day * 86_400L + second, random.nextInt(2) * 5_000);

      assertThat(RowSetText.of(date, javaDateObjectInspector, Primitive.DATE))
          .isEqualTo(date.toString());
      assertThat(RowSetText.of(time, javaTimestampObjectInspector, Primitive.TIMESTAMP))
          .isEqualTo(time.toString());
    }
  }
}
