"""The contrastive test sets on GitHub: the pinned commits, and the git blob id of each file."""

DISTIL_LINGEVAL_COMMIT = "ZurichNLP/distil-lingeval/2ef31c44f916387e8dc8e09b32adf7a7e1385057"
DISTIL_LINGEVAL_FILES = ("src.en", "tgt.correct.de", "tgt.incorrect.de")
# In the order of the files above.
DISTIL_LINGEVAL_BLOBS = {
    "clause_omission.human": (
        "ba06c8c144003790592f5863f14a83b203701f38",
        "cd6dae611c1c67403747a06d9773ad8d69b3bdd5",
        "f67bbdadc099d35470572d34838d128f0cf9acff",
    ),
    "clause_omission.mt": (
        "fc9c5a9b8b370a428c10edbe41d16fc72a76e253",
        "a3e7bd785263686c6112a8af6b5ac180f3dee99b",
        "41f7402e1b10981774586077781e9ef451b6b3f9",
    ),
    "hypercorrect_genitive.human": (
        "684ad56447dafbbcca816da3b0aac5a66e85bfa1",
        "aa4161f9ec70b61b172b1067dd574ea3c5809cac",
        "72c7cfa255177e2e604e69bbb0a4ac439d98453b",
    ),
    "hypercorrect_genitive.mt": (
        "74fdbfe1e2f2a633b93e84123ad1c81b4f1b16c5",
        "90366b4c445e52dc682cb3afd433483248c973ac",
        "df52226442ae36ce91d781570914653286726a6f",
    ),
    "np_agreement.human": (
        "1053ee00e6e8bf04ef183bc7a20bd9d6f86486e0",
        "e838149b9ec64792fe3ca9f727a2f40d4072fc8c",
        "ca3e08f91e0e05967ef01ff251cedd69edb2ec73",
    ),
    "np_agreement.mt": (
        "7c9b9387dbc936d4e4b466e04ead1aa9bd5a0ae3",
        "db3b533c64d1b06eeb9e90cc21947cc9eb670e00",
        "d049a5415236cc4b7619c2c31431d519199c3ada",
    ),
    "placeholder_ding.human": (
        "8e81f920aff792c0f8927b48acb35dd283311cc2",
        "ca58b2270fae2b8f5cab6ff8b61f3bbf1e221c7a",
        "2838a42a693a9a7e879a47b22ccd4865252fac67",
    ),
    "placeholder_ding.mt": (
        "c7b13996cb193bc1ae6086659227abb16809b3fd",
        "7a270c5d36e7ce2b0547b2e6e03e0ab83a8499f6",
        "971528989cfa7f25d6707d6b5075386fb2227705",
    ),
    "polarity_affix_del.human": (
        "9ab5bdf75cde21e8343896dabec0628fffbc182f",
        "2c4b116bc3f1d22bc4f2d9a4594c5cab478ac3c7",
        "96bff363a5ff0f389bb104919675df3adcc0b71e",
    ),
    "polarity_affix_del.mt": (
        "9f20fdd2c22492e14fa5599fa92548bd452cddc9",
        "a1916b5420f133b4e2b361f84aaa6ee4aa915bb4",
        "5a7fc62f1e4c20ee4dbd16041cc3be75ee3584d0",
    ),
    "polarity_particle_kein_del.human": (
        "a79e20b6b303f17c175071a46cb09ba38b2d65a9",
        "6e83d32e0097e71f7a9494f23d86775ec7d7a17a",
        "515197f78d1f33b4ef99790e9e6b4d07e8e14ed7",
    ),
    "polarity_particle_kein_del.mt": (
        "4e1629b6c5b07eaffe38d4c4cf940f4bade6fcfc",
        "d26158e23eea889897ddaf2a857fba4d18f7ec24",
        "2b6f9c86c260d8593967f9dc8902a3f13b2710bb",
    ),
    "polarity_particle_nicht_del.human": (
        "d0116ca825a83242df9763b15ce777003a20403f",
        "8f973d37bb85097f1cf7010d021424d02a846195",
        "012183d731f2c857fe201f081257a76205652ffd",
    ),
    "polarity_particle_nicht_del.mt": (
        "7f9661740fd30e895d44615d4f49799cb6a1f437",
        "ccb1a42143c1bc46b66d07ae77d2cef04675a2a3",
        "4ce7a7d5fd3cf65b414004fb60bacebd2bc7eb46",
    ),
    "subj_verb_agreement.human": (
        "65e3d3412c8032140a1ae894161a1629e81b7a37",
        "8c224dcd3857c52a474445bf17833717a4d98e04",
        "d59916eef834540751c7fb09abe778e9cd780ee2",
    ),
    "subj_verb_agreement.mt": (
        "f175f1315248d4f49ecf7150759dff33ac47155e",
        "48e25fce93c2ff6580759b3967e666b5e3ef4455",
        "8d1287fed4a2c2fc85bea7b6fbdd70f1e8f15db8",
    ),
}

LINGEVAL97_COMMIT = "rsennrich/lingeval97/b4b2c429240018a0f6c44cf1040e0223c4936e48"
LINGEVAL97_BLOB = "24987f18021ec81460563e957f54325625c88483"
