package io.ebbcache.hibernate;

import static org.hibernate.annotations.CacheConcurrencyStrategy.READ_WRITE;

import jakarta.persistence.AttributeConverter;
import jakarta.persistence.Convert;
import jakarta.persistence.Embeddable;
import jakarta.persistence.EmbeddedId;
import jakarta.persistence.Entity;
import java.io.Serializable;
import java.time.LocalDate;
import org.hibernate.annotations.Cache;

/** An entity with a composite id, a mutable attribute, and a converted one. */
@Entity
@Cache(usage = READ_WRITE, region = "editions")
class Edition {
  static final LocalDate PUBLISHED = LocalDate.of(2020, 2, 29);

  @EmbeddedId Key id;
  LocalDate published = PUBLISHED;
  byte[] cover = {1, 2, 3};

  @Convert(converter = BindingConverter.class)
  Binding binding;

  Edition() {}

  Edition(Key id, String material) {
    this.id = id;
    this.binding = new Binding(material);
  }

  @Embeddable
  record Key(long book, String market) implements Serializable {}

  /** Mutable and not serializable, so no cache could copy it. */
  static final class Binding {
    String material;

    Binding(String material) {
      this.material = material;
    }

    @Override
    public boolean equals(Object other) {
      return other instanceof Binding that && material.equals(that.material);
    }

    @Override
    public int hashCode() {
      return material.hashCode();
    }
  }

  public static final class BindingConverter implements AttributeConverter<Binding, String> {
    @Override
    public String convertToDatabaseColumn(Binding binding) {
      return binding == null ? null : binding.material;
    }

    @Override
    public Binding convertToEntityAttribute(String material) {
      return material == null ? null : new Binding(material);
    }
  }
}
