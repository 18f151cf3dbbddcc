package dev.skep.internal.engine.workarounds;

import org.slf4j.LoggerFactory;
import org.stringtemplate.v4.STGroup;
import org.stringtemplate.v4.misc.ErrorBuffer;
import org.stringtemplate.v4.misc.STMessage;

/**
 * Sends StringTemplate's complaints to the log. Hive 4.0.1's templates leave attributes unset on
 * purpose, so {@code SHOW CREATE TABLE} would print one on {@code System.err}.
 */
public final class TemplateErrors extends ErrorBuffer {

  public static void install() {
    STGroup.defaultGroup.setListener(new TemplateErrors());
  }

  @Override
  public void runTimeError(STMessage message) {
    LoggerFactory.getLogger(TemplateErrors.class).debug("{}", message);
  }
}
