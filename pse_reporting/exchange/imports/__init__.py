"""“Import past reports”: uploading, checking, importing and undoing, and what an import adds."""
