package com.klarna.hiverunner.annotations;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Marks a {@code String}, {@code File} or {@code Path} field as the content of a file that is
 * written after the setup scripts have run.
 */
@Documented
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.FIELD)
public @interface HiveResource {

  /**
   * Where to write it: below {@code ${hiveconf:hadoop.tmp.dir}}, or at a cluster path such as
   * {@code hdfs:///data/a.csv}. Variables are substituted.
   */
  String targetFile();
}
