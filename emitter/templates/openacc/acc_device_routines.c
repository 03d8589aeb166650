/* The routines for memory and data. */

HOLE_ACC_FUNCTION void *acc_malloc(__SIZE_TYPE__ bytes)
{
    HOLE_ACC_device *const device = HOLE_ACC_current();
    void *const data = !bytes ? 0 : device ? HOLE_ACC_omp_allocate(bytes, device->number) : __builtin_malloc(bytes);
    HOLE_ACC_lock();
    if (device && data)
        HOLE_ACC_insert(&device->allocated, (HOLE_ACC_address)data, (HOLE_ACC_address)data + bytes);
    HOLE_ACC_unlock();
    return data;
}

HOLE_ACC_FUNCTION void acc_free(void *data)
{
    HOLE_ACC_device *const device = HOLE_ACC_current();
    HOLE_ACC_entry *block;
    if (!device || !data) {
        __builtin_free(data);
        return;
    }
    HOLE_ACC_lock();
    block = HOLE_ACC_find(&device->allocated, (HOLE_ACC_address)data, (HOLE_ACC_address)data);
    if (!block || block->from != (HOLE_ACC_address)data)
        HOLE_ACC_fail(0, "acc_free() is given memory that acc_malloc() did not give on this device");
    HOLE_ACC_erase(&device->allocated, block);
    HOLE_ACC_unlock();
    HOLE_ACC_omp_free(data, device->number);
}

HOLE_ACC_FUNCTION void *acc_deviceptr(void *data)
{
    const HOLE_ACC_item item = HOLE_ACC_bytes("acc_deviceptr", data, 0);
    return HOLE_ACC_translate(HOLE_ACC_current(), &item, 0);
}

HOLE_ACC_FUNCTION void *acc_hostptr(void *twin)
{
    const HOLE_ACC_device *const device = HOLE_ACC_current();
    const HOLE_ACC_entry *entry;
    HOLE_ACC_address data;
    if (!device)
        return twin;
    HOLE_ACC_lock();
    entry = HOLE_ACC_find_twin(device, (HOLE_ACC_address)twin);
    data = entry ? entry->from + ((HOLE_ACC_address)twin - entry->twin) : 0;
    HOLE_ACC_unlock();
    return (void *)data;
}

HOLE_ACC_FUNCTION int acc_is_present(void *data, __SIZE_TYPE__ bytes)
{
    const HOLE_ACC_device *const device = HOLE_ACC_current();
    const HOLE_ACC_address from = (HOLE_ACC_address)data;
    const HOLE_ACC_entry *entry;
    int is_present;
    if (!device)
        return data != 0;
    HOLE_ACC_lock();
    entry = HOLE_ACC_find(&device->present, from, from);
    is_present = entry && from + bytes <= entry->to;
    HOLE_ACC_unlock();
    return is_present;
}

HOLE_ACC_FUNCTION void *acc_copyin(void *data, __SIZE_TYPE__ bytes)
{
    if (bytes)
        HOLE_ACC_enter(HOLE_ACC_COPYIN, HOLE_ACC_bytes("acc_copyin", data, bytes));
    return acc_deviceptr(data);
}

HOLE_ACC_FUNCTION void *acc_create(void *data, __SIZE_TYPE__ bytes)
{
    if (bytes)
        HOLE_ACC_enter(HOLE_ACC_CREATE, HOLE_ACC_bytes("acc_create", data, bytes));
    return acc_deviceptr(data);
}

HOLE_ACC_FUNCTION void acc_copyout(void *data, __SIZE_TYPE__ bytes)
{
    if (bytes)
        HOLE_ACC_exit(HOLE_ACC_COPYOUT, HOLE_ACC_bytes("acc_copyout", data, bytes));
}

HOLE_ACC_FUNCTION void acc_copyout_finalize(void *data, __SIZE_TYPE__ bytes)
{
    if (bytes)
        HOLE_ACC_exit(HOLE_ACC_COPYOUT | HOLE_ACC_FINALIZE, HOLE_ACC_bytes("acc_copyout_finalize", data, bytes));
}

HOLE_ACC_FUNCTION void acc_delete(void *data, __SIZE_TYPE__ bytes)
{
    if (bytes)
        HOLE_ACC_exit(HOLE_ACC_DELETE, HOLE_ACC_bytes("acc_delete", data, bytes));
}

HOLE_ACC_FUNCTION void acc_delete_finalize(void *data, __SIZE_TYPE__ bytes)
{
    if (bytes)
        HOLE_ACC_exit(HOLE_ACC_DELETE | HOLE_ACC_FINALIZE, HOLE_ACC_bytes("acc_delete_finalize", data, bytes));
}

HOLE_ACC_FUNCTION void acc_update_device(void *data, __SIZE_TYPE__ bytes)
{
    HOLE_ACC_update(HOLE_ACC_DEVICE, HOLE_ACC_bytes("acc_update_device", data, bytes));
}

HOLE_ACC_FUNCTION void acc_update_self(void *data, __SIZE_TYPE__ bytes)
{
    HOLE_ACC_update(HOLE_ACC_SELF, HOLE_ACC_bytes("acc_update_self", data, bytes));
}

HOLE_ACC_FUNCTION void acc_map_data(void *data, void *twin, __SIZE_TYPE__ bytes)
{
    HOLE_ACC_device *const device = HOLE_ACC_current();
    const HOLE_ACC_item item = HOLE_ACC_bytes("acc_map_data", data, bytes);
    HOLE_ACC_entry *entry;
    if (!bytes || (!device && data == twin))
        return;
    if (!device)
        HOLE_ACC_fail(&item, "cannot get a second copy, as there is no device");
    HOLE_ACC_lock();
    if (HOLE_ACC_look_up(device, &item))
        HOLE_ACC_fail(&item, "is present on the device already");
    if (!data || !twin || HOLE_ACC_omp_tie(data, twin, bytes, 0, device->number))
        HOLE_ACC_fail(&item, "cannot be mapped");
    entry = HOLE_ACC_insert(&device->present, item.base, item.base + bytes);
    entry->twin = (HOLE_ACC_address)twin, entry->is_fixed = 1;
    HOLE_ACC_unlock();
}

HOLE_ACC_FUNCTION void acc_unmap_data(void *data)
{
    HOLE_ACC_device *const device = HOLE_ACC_current();
    const HOLE_ACC_item item = HOLE_ACC_bytes("acc_unmap_data", data, 0);
    HOLE_ACC_entry *entry;
    if (!device)
        return;
    HOLE_ACC_lock();
    entry = HOLE_ACC_look_up(device, &item);
    if (entry && entry->structured)
        HOLE_ACC_fail(&item, "is still in use by a data construct");
    if (!entry || !entry->is_fixed || entry->from != item.base || HOLE_ACC_omp_untie(data, device->number))
        HOLE_ACC_fail(&item, "was not mapped by acc_map_data()");
    HOLE_ACC_destroy(device, entry);
    HOLE_ACC_unlock();
}

/* Each side is the current device if it says so, and else the host. */
HOLE_ACC_FUNCTION void HOLE_ACC_copy_bytes(void *to, int is_to_device, void *from, int is_from_device,
    __SIZE_TYPE__ bytes)
{
    const HOLE_ACC_device *const device = HOLE_ACC_current();
    if (device)
        HOLE_ACC_move((HOLE_ACC_address)to, (HOLE_ACC_address)from, bytes,
                      is_to_device ? device->number : HOLE_ACC_omp_host(),
                      is_from_device ? device->number : HOLE_ACC_omp_host());
    else if (bytes && to != from)
        __builtin_memmove(to, from, bytes);
}

HOLE_ACC_FUNCTION void acc_memcpy_to_device(void *to, void *from, __SIZE_TYPE__ bytes)
{
    HOLE_ACC_copy_bytes(to, 1, from, 0, bytes);
}

HOLE_ACC_FUNCTION void acc_memcpy_from_device(void *to, void *from, __SIZE_TYPE__ bytes)
{
    HOLE_ACC_copy_bytes(to, 0, from, 1, bytes);
}

HOLE_ACC_FUNCTION void acc_memcpy_device(void *to, void *from, __SIZE_TYPE__ bytes)
{
    HOLE_ACC_copy_bytes(to, 1, from, 1, bytes);
}

HOLE_ACC_FUNCTION HOLE_ACC_address HOLE_ACC_twin_on(int number, HOLE_ACC_item item)
{
    const HOLE_ACC_device *device = HOLE_ACC_devices;
    const HOLE_ACC_entry *entry;
    while (device && device->number != number)
        device = device->next;
    entry = device ? HOLE_ACC_look_up(device, &item) : 0;
    if (!entry)
        HOLE_ACC_fail(&item, "is not present on the device");
    return HOLE_ACC_twin(entry, item.base);
}

HOLE_ACC_FUNCTION void acc_memcpy_d2d(void *to, void *from, __SIZE_TYPE__ bytes, int to_number, int from_number)
{
    if (!bytes || !HOLE_ACC_current()) {
        acc_memcpy_device(to, from, bytes);
        return;
    }
    HOLE_ACC_lock();
    HOLE_ACC_move(HOLE_ACC_twin_on(to_number, HOLE_ACC_bytes("acc_memcpy_d2d", to, bytes)),
                  HOLE_ACC_twin_on(from_number, HOLE_ACC_bytes("acc_memcpy_d2d", from, bytes)), bytes, to_number,
                  from_number);
    HOLE_ACC_unlock();
}

HOLE_ACC_FUNCTION HOLE_ACC_item HOLE_ACC_pointee(const char *routine, void **pointer)
{
    HOLE_ACC_item item = HOLE_ACC_bytes(routine, 0, 0);
    item.slot = (HOLE_ACC_address)pointer;
    if (pointer)
        __builtin_memcpy(&item.base, pointer, sizeof item.base);
    return item;
}

HOLE_ACC_FUNCTION void acc_attach(void **pointer)
{
    HOLE_ACC_enter(HOLE_ACC_ATTACH, HOLE_ACC_pointee("acc_attach", pointer));
}

HOLE_ACC_FUNCTION void acc_detach(void **pointer)
{
    HOLE_ACC_exit(HOLE_ACC_DETACH, HOLE_ACC_pointee("acc_detach", pointer));
}

HOLE_ACC_FUNCTION void acc_detach_finalize(void **pointer)
{
    HOLE_ACC_exit(HOLE_ACC_DETACH | HOLE_ACC_FINALIZE, HOLE_ACC_pointee("acc_detach_finalize", pointer));
}
