package dev.skep.internal.engine.tez;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.klarna.hiverunner.HiveShell;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import org.apache.hadoop.conf.Configuration;
import org.apache.tez.dag.api.records.DAGProtos.ConfigurationProto;
import org.junit.jupiter.api.Test;

class TezPayloadsTest {

  @Test
  void aDagThatEndsAfterItsTestLeavesThePayloadsOfTheNext() throws IOException {
    Configuration earlier;
    try (HiveShell shell = HiveShell.builder().start()) {
      earlier = new Configuration(shell.getHiveConf());
    }
    try (HiveShell shell = HiveShell.builder().setting("site", "a").start()) {
      ByteArrayOutputStream payload = new ByteArrayOutputStream();
      TezPayloads.writeConfInPB(payload, shell.getHiveConf());

      TezPayloads.forget(earlier);
      assertThat(unpack(payload).get("site")).isEqualTo("a");

      TezPayloads.forget(shell.getHiveConf());
      assertThatThrownBy(() -> unpack(payload)).hasMessage("This task's DAG has ended");
    }
  }

  private static Configuration unpack(ByteArrayOutputStream payload) throws IOException {
    Configuration conf = new Configuration(false);
    TezPayloads.readConfFromPB(ConfigurationProto.parseFrom(payload.toByteArray()), conf);
    return conf;
  }
}
