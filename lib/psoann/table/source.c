#include "psoann/table/source.h"

#include "base/memory.h"

#include <errno.h>
#include <string.h>

/* The longest line holds one output of a .truth file with 24 inputs. */
enum { PIECE_SIZE = 1 << 20, LONGEST_LINE = 1 << 25 };

/* Makes `wanted` bytes unread, or all that are left. */
static pbnn_status fill(struct source *source, size_t wanted, pbnn_error *err)
{
    size_t kept = source->unread.length;
    if (!source->file || kept >= wanted)
        return PBNN_OK;
    if (kept)
        memmove(source->buffer, source->unread.data, kept);
    if (!RESERVE(source->buffer, source->capacity, wanted))
        return pbnni_no_memory(err);
    kept += fread(source->buffer + kept, 1, wanted - kept, source->file);
    source->unread = (struct span){source->buffer, kept};
    if (ferror(source->file))
        return pbnni_fail(err, PBNN_EIO, "cannot read it: %s", strerror(errno));
    return PBNN_OK;
}

/* The length of the whole lines in `size` bytes. A last CR may yet turn out to be half a CRLF. */
static size_t whole_lines(const char *bytes, size_t size)
{
    enum { STRETCH = 4096 };
    size_t end = size - (bytes[size - 1] == '\r');
    while (end > STRETCH && !memchr(bytes + end - STRETCH, '\n', STRETCH) &&
           !memchr(bytes + end - STRETCH, '\r', STRETCH))
        end -= STRETCH;
    while (end && bytes[end - 1] != '\n' && bytes[end - 1] != '\r')
        end--;
    return end;
}

static pbnn_status cut_piece(struct source *source, pbnn_error *err)
{
    for (size_t size = PIECE_SIZE; size <= LONGEST_LINE; size *= 2) {
        TRY(fill(source, size, err));
        struct span unread = source->unread;
        size_t length = unread.length < size ? unread.length : whole_lines(unread.data, size);
        source->piece = (struct span){unread.data, length};
        if (length)
            source->unread = (struct span){unread.data + length, unread.length - length};
        if (length || unread.length == 0)
            return PBNN_OK;
    }
    return pbnni_fail(err, PBNN_ELIMIT, "line %zu is longer than the limit of %d MiB",
                      source->line + 1, LONGEST_LINE >> 20);
}

bool psoanni_source_line(struct source *source, struct span *line, pbnn_error *err)
{
    if (source->piece.length == 0 && source->status == PBNN_OK) {
        source->status = cut_piece(source, err);
        if (source->status == PBNN_OK)
            source->status = pbnni_span_decode(&source->piece, err);
    }
    if (source->status != PBNN_OK || !pbnni_span_line(&source->piece, line))
        return false;
    source->line++;
    return true;
}

/* Workbooks are ZIP archives (.xlsx, .ods) or compound files (.xls). */
static bool is_workbook(struct span start)
{
    enum { MAGIC_LENGTH = 4 };
    return start.length >= MAGIC_LENGTH &&
           (memcmp(start.data, "PK\3\4", MAGIC_LENGTH) == 0 ||
            memcmp(start.data, "\xD0\xCF\x11\xE0", MAGIC_LENGTH) == 0);
}

static pbnn_status run_reader(struct source *source, const char *path, source_reader reader,
                              void *context, pbnn_error *err)
{
    TRY(cut_piece(source, err));
    if (is_workbook(source->piece))
        return pbnni_fail(err, PBNN_EFORMAT,
                          "this is a spreadsheet workbook or an archive; export the sheet as CSV");
    TRY(pbnni_span_decode(&source->piece, err));
    if (source->unread.length == 0 && pbnni_span_trim(source->piece).length == 0)
        return pbnni_fail(err, PBNN_EFORMAT, "the file is empty");
    return reader(source, path, context, err);
}

pbnn_status psoanni_source_read_file(const char *path, source_reader reader, void *context,
                                     pbnn_error *err)
{
    struct source source = {.file = fopen(path, "rbe")};
    if (!source.file)
        return pbnni_fail(err, PBNN_EIO, "cannot read %s: %s", path, strerror(errno));
    pbnn_status status = run_reader(&source, path, reader, context, err);
    fclose(source.file);
    free(source.buffer);
    return pbnni_blame(err, status, path);
}

pbnn_status psoanni_source_read_text(struct span text, source_reader reader, void *context,
                                     pbnn_error *err)
{
    struct source source = {.unread = text};
    return run_reader(&source, NULL, reader, context, err);
}

struct span psoanni_character_at(struct span text, size_t at)
{
    size_t end = at + 1;
    while (end < text.length && (text.data[end] & 0xC0) == 0x80)
        end++;
    return (struct span){text.data + at, end - at};
}
