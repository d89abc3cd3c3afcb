// A C interface to Draco's decoder, for package codec.
#include <draco/compression/decode.h>

#include <cstring>
#include <string>

#define EXPORT extern "C" __attribute__((visibility("default")))

namespace {

// As gltf.DracoAttribute.
struct Wanted {
  int32_t id, component_type, width;
};

struct Output {
  char *at, *end;

  void put(const void *bytes, size_t size) {
    if (size > size_t(end - at)) throw std::runtime_error("it holds more than its accessors say");
    std::memcpy(at, bytes, size);
    at += size;
  }

  void put(uint32_t number) { put(&number, sizeof number); }
};

template <typename T>
void put_values(Output &out, const draco::PointAttribute &attribute, uint32_t points, int width) {
  for (draco::PointIndex i(0); i < points; ++i) {
    T value[4];
    if (!attribute.ConvertValue<T>(attribute.mapped_index(i), width, value)) throw std::runtime_error("a value does not fit its accessor");
    out.put(value, sizeof(T) * width);
  }
}

void put_attribute(Output &out, const draco::PointCloud &cloud, const Wanted &wanted) {
  const draco::PointAttribute *attribute = cloud.GetAttributeByUniqueId(wanted.id);
  if (!attribute) throw std::runtime_error("it has no attribute " + std::to_string(wanted.id));
  switch (wanted.component_type) {
    case 5120: return put_values<int8_t>(out, *attribute, cloud.num_points(), wanted.width);
    case 5121: return put_values<uint8_t>(out, *attribute, cloud.num_points(), wanted.width);
    case 5122: return put_values<int16_t>(out, *attribute, cloud.num_points(), wanted.width);
    case 5123: return put_values<uint16_t>(out, *attribute, cloud.num_points(), wanted.width);
    case 5125: return put_values<uint32_t>(out, *attribute, cloud.num_points(), wanted.width);
    default: return put_values<float>(out, *attribute, cloud.num_points(), wanted.width);
  }
}

}  // namespace

EXPORT const char *atelier_version() { return ATELIER_SHIM_VERSION; }

// Returns "", or why it failed. *size is the room in `into`, and then how much of it was used.
EXPORT const char *atelier_decode(const char *data, size_t length, const Wanted *wanted, size_t count, char *into, size_t *size) {
  static thread_local std::string fault;
  try {
    draco::DecoderBuffer buffer;
    buffer.Init(data, length);
    auto decoded = draco::Decoder().DecodePointCloudFromBuffer(&buffer);
    if (!decoded.ok()) throw std::runtime_error(decoded.status().error_msg_string().empty() ? "it is damaged" : decoded.status().error_msg_string());
    const draco::PointCloud &cloud = *decoded.value();
    const auto *mesh = dynamic_cast<const draco::Mesh *>(&cloud);
    const uint32_t faces = mesh ? mesh->num_faces() : 0;
    Output out{into, into + *size};
    out.put(cloud.num_points());
    out.put(3 * faces);
    for (draco::FaceIndex i(0); i < faces; ++i) {
      for (draco::PointIndex corner : mesh->face(i)) out.put(corner.value());
    }
    for (size_t i = 0; i < count; i++) put_attribute(out, cloud, wanted[i]);
    *size = out.at - into;
    return "";
  } catch (const std::exception &error) {
    fault = error.what();
    return fault.c_str();
  }
}
