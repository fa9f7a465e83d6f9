//! Writes the entries that callers use, each of which goes to the catalogue of the language in force.
//!
//! English is the list of what there is. Each public constant and function in `src/en` gets an
//! entry of the same name that mentions its twin in every other folder of `src`. So a translation
//! that is missing, or that takes other arguments, doesn't compile.

use std::{
    env,
    error::Error,
    fs,
    path::{Path, PathBuf},
};

use proc_macro2::{Ident, TokenStream};
use quote::{ToTokens, format_ident, quote};
use syn::{FnArg, Item, ItemFn, ItemUse, Type, UseTree, Visibility};

type Result<T> = std::result::Result<T, Box<dyn Error>>;

const ENGLISH: &str = "en";

fn main() -> Result<()> {
    println!("cargo::rerun-if-changed=src");
    let folders = folders()?;
    let catalogues: Vec<TokenStream> = folders
        .iter()
        .map(|folder| format_ident!("{folder}"))
        .map(|it| quote!(crate::#it))
        .collect();
    let out = PathBuf::from(env::var("OUT_DIR")?);
    let entries = module(&Path::new("src").join(ENGLISH).join("mod.rs"), &catalogues)?;
    fs::write(out.join("entries.rs"), entries.to_string())?;
    fs::write(out.join("codes.rs"), quote!(&[#(#folders),*]).to_string())?;
    Ok(())
}

/// English first, since it is the default.
fn folders() -> Result<Vec<String>> {
    let mut folders = Vec::new();
    for entry in fs::read_dir("src")? {
        let entry = entry?;
        if entry.path().is_dir() {
            folders.push(entry.file_name().to_string_lossy().into_owned());
        }
    }
    folders.sort_by_key(|folder| (folder != ENGLISH, folder.clone()));
    Ok(folders)
}

/// The entries for one English file. `twins` are the paths of that module in each language.
fn module(file: &Path, twins: &[TokenStream]) -> Result<TokenStream> {
    let parsed = syn::parse_file(&fs::read_to_string(file)?)
        .map_err(|error| format!("{}: {error}", file.display()))?;
    entries(&parsed.items, file, twins)
}

fn entries(items: &[Item], file: &Path, twins: &[TokenStream]) -> Result<TokenStream> {
    let is_public = |visibility: &Visibility| matches!(visibility, Visibility::Public(_));
    let within = |name: &Ident| twins.iter().map(|twin| quote!(#twin::#name)).collect::<Vec<_>>();
    let mut code = TokenStream::new();
    for item in items {
        code.extend(match item {
            Item::Mod(it) if is_public(&it.vis) => {
                let name = &it.ident;
                let inner = match &it.content {
                    Some((_, items)) => entries(items, file, &within(name))?,
                    None => module(&file_of(name, file), &within(name))?,
                };
                quote!(pub mod #name { #inner })
            }
            Item::Const(it) if is_public(&it.vis) => {
                let (docs, name) = (&it.attrs, &it.ident);
                let (kind, value) = text(&it.ty, &within(name))?;
                quote!(#(#docs)* pub const #name: #kind = #value;)
            }
            Item::Fn(it) if is_public(&it.vis) => function(it, &within(&it.sig.ident)),
            // A signature may name any of these.
            Item::Use(it) if !is_of_catalogue(it) => quote!(#[allow(unused_imports)] #it),
            _ => continue,
        });
    }
    Ok(code)
}

fn file_of(module: &Ident, parent: &Path) -> PathBuf {
    let file = parent.with_file_name(format!("{module}.rs"));
    if file.exists() { file } else { parent.with_file_name(module.to_string()).join("mod.rs") }
}

fn is_of_catalogue(import: &ItemUse) -> bool {
    let UseTree::Path(first) = &import.tree else { return false };
    match &*first.tree {
        UseTree::Path(second) if first.ident == "crate" => second.ident == ENGLISH,
        _ => first.ident == "super" || first.ident == "self",
    }
}

/// The type and the value that stand for a `&str`, or for an array of them.
fn text(kind: &Type, twins: &[TokenStream]) -> Result<(TokenStream, TokenStream)> {
    let Type::Array(array) = kind else {
        return Ok((quote!(&crate::Text), quote!(&crate::Text::new([#(#twins),*]))));
    };
    let length: usize = array.len.to_token_stream().to_string().parse()?;
    let (mut element, mut values) = (TokenStream::new(), Vec::new());
    for index in 0..length {
        let twins: Vec<_> = twins.iter().map(|twin| quote!(#twin[#index])).collect();
        let (kind, value) = text(&array.elem, &twins)?;
        element = kind;
        values.push(value);
    }
    Ok((quote!([#element; #length]), quote!([#(#values),*])))
}

fn function(english: &ItemFn, twins: &[TokenStream]) -> TokenStream {
    let kinds = english.sig.inputs.iter().filter_map(|input| match input {
        FnArg::Typed(input) => Some(&input.ty),
        FnArg::Receiver(_) => None,
    });
    let names: Vec<_> = (0..english.sig.inputs.len()).map(|at| format_ident!("a{at}")).collect();
    let arguments = quote!((#(#names),*));
    let (docs, name) = (&english.attrs, &english.sig.ident);
    let (generics, output) = (&english.sig.generics, &english.sig.output);
    let (default, others, indexes) = (&twins[0], &twins[1..], 1..twins.len());
    quote! {
        #(#docs)*
        pub fn #name #generics(#(#names: #kinds),*) #output {
            match crate::Language::current().index() {
                #(#indexes => #others #arguments,)*
                _ => #default #arguments,
            }
        }
    }
}
