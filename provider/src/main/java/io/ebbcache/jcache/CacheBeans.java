package io.ebbcache.jcache;

import io.ebbcache.TunableMXBean;
import java.util.List;
import javax.cache.configuration.CompleteConfiguration;
import javax.cache.management.CacheMXBean;
import javax.cache.management.CacheStatisticsMXBean;

/** The MXBeans of one cache. JMX is not started until one of them is shown. */
final class CacheBeans {
  private final CacheCore<?, ?> core;
  private List<Bean> management = List.of();
  private List<Bean> statistics = List.of();

  CacheBeans(CacheCore<?, ?> core) {
    this.core = core;
  }

  void show(boolean showManagement, boolean showStatistics) {
    if (!showManagement) {
      management = hide(management);
    } else if (management.isEmpty()) {
      core.manager.showBean();
      management =
          List.of(
              register("javax.cache:type=CacheConfiguration", CacheMXBean.class, new Settings()),
              register("io.ebbcache:type=Cache", TunableMXBean.class, new TunableBean(core.cache)));
    }
    if (!showStatistics) {
      statistics = hide(statistics);
    } else if (statistics.isEmpty()) {
      statistics =
          List.of(
              register(
                  "javax.cache:type=CacheStatistics",
                  CacheStatisticsMXBean.class,
                  core.statistics));
    }
  }

  private <T> Bean register(String domainAndType, Class<T> type, T bean) {
    return Bean.register(domainAndType, core.manager.getURI(), core.name, type, bean);
  }

  private static List<Bean> hide(List<Bean> beans) {
    for (Bean bean : beans) {
      bean.unregister();
    }
    return List.of();
  }

  /** JCache's view of the configuration in effect. */
  private final class Settings implements CacheMXBean {
    private CompleteConfiguration<?, ?> configuration() {
      return core.tuning().configuration();
    }

    @Override
    public String getKeyType() {
      return configuration().getKeyType().getName();
    }

    @Override
    public String getValueType() {
      return configuration().getValueType().getName();
    }

    @Override
    public boolean isReadThrough() {
      return configuration().isReadThrough();
    }

    @Override
    public boolean isWriteThrough() {
      return configuration().isWriteThrough();
    }

    @Override
    public boolean isStoreByValue() {
      return configuration().isStoreByValue();
    }

    @Override
    public boolean isStatisticsEnabled() {
      return configuration().isStatisticsEnabled();
    }

    @Override
    public boolean isManagementEnabled() {
      return configuration().isManagementEnabled();
    }
  }
}
