# Each layer is a static library, and names the layers that it may use. Its unit tests link with
# those alone, so a call in the wrong direction does not link.
subdir('base')
subdir('trace')
subdir('archive')
subdir('thread')
subdir('search')
subdir('stats')
subdir('notes')
subdir('store')
subdir('sync')
subdir('ingest')
subdir('follower')
subdir('http')
