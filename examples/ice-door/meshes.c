#include "meshes.h"

#include <string.h>

static void drop(Mesh** list, scoria_body body) {
    while (*list != NULL && (*list)->body.id != body.id) {
        list = &(*list)->next;
    }
    Mesh* mesh = *list;
    if (mesh != NULL) {
        *list = mesh->next;
        free(mesh->vertices);
        free(mesh->indices);
        free(mesh->burns);
        free(mesh);
    }
}

static void* copy_of(const void* source, size_t count, size_t size) {
    void* copy = allocate(count, size);
    return count > 0 ? memcpy(copy, source, count * size) : copy;
}

void meshes_update(Mesh** list, scoria_world world, const scoria_body_view* view) {
    for (uint32_t i = 0; i < view->gone_count; ++i) {
        drop(list, view->gone[i]);
    }
    for (uint32_t i = 0; i < view->changed_count; ++i) {
        const scoria_body body = view->poses[view->changed[i]].body;
        drop(list, body);
        SCORIA_SIZED(scoria_mesh_view, source);
        check(scoria_body_get_mesh(world, body, &source));
        Mesh* mesh = allocate(1, sizeof(Mesh));
        *mesh = (Mesh){*list,
                       body,
                       copy_of(source.vertices, source.vertex_count, 3 * sizeof(float)),
                       copy_of(source.indices, source.triangle_count, 3 * sizeof(uint32_t)),
                       allocate(source.vertex_count, sizeof(scoria_burn)),
                       source.vertex_count,
                       source.triangle_count};
        *list = mesh;
    }
}

Mesh* meshes_find(Mesh* list, scoria_body body) {
    while (list != NULL && list->body.id != body.id) {
        list = list->next;
    }
    return list;
}

void meshes_clear(Mesh** list) {
    while (*list != NULL) {
        drop(list, (*list)->body);
    }
}
