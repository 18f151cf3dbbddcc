package dev.skep.internal.settings;

import java.util.Locale;
import java.util.Map;

/** The values of {@link Setting#TEMPLATE}. */
public enum TemplateLanguage {
  NONE,
  JINJA,
  /** Only what Airflow 2 and Airflow 3 agree on. */
  AIRFLOW,
  AIRFLOW2,
  AIRFLOW3;

  public static TemplateLanguage in(Map<String, String> settings) {
    return valueOf(Setting.TEMPLATE.in(settings::get).toUpperCase(Locale.ROOT));
  }

  public boolean isAirflow() {
    return this != NONE && this != JINJA;
  }
}
