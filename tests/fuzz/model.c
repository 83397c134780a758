/* Saved models, with the checksum made right so that the checks behind it are reached. */
#include "format/text/model_file.h"
#include "support/exercise_model.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    void *copy = g_memdup2(data, size);
    model_file_seal(copy, size);
    g_autoptr(GBytes) bytes = g_bytes_new_take(copy, size);
    g_autoptr(TextModel) model = model_file_read(bytes, "model", NULL);
    if (model)
        exercise_model(model, "I like do");
    return 0;
}
