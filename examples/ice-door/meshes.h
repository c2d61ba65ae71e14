// The game's own copies of the bodies' triangles, as a renderer would keep them on its GPU.
#ifndef ICE_DOOR_MESHES_H
#define ICE_DOOR_MESHES_H

#include "common.h"

typedef struct Mesh {
    struct Mesh* next;
    scoria_body body;
    float* vertices;
    uint32_t* indices;
    scoria_burn* burns; ///< Room for one at each vertex.
    uint32_t vertex_count, triangle_count;
} Mesh;

/// Copies the meshes that the view lists as changed, and drops those that are gone.
void meshes_update(Mesh** list, scoria_world world, const scoria_body_view* view);
Mesh* meshes_find(Mesh* list, scoria_body body);
void meshes_clear(Mesh** list);

#endif
